// Reads the finding codes that a user gives.
import { InputError } from "../errors.ts";
import { type GateRuleInfo, isWaivable } from "./rule.ts";
import { GATE_RULES } from "./rules/all.ts";

function ruleOf(flag: string, code: string): GateRuleInfo {
  const rule = GATE_RULES.find((rule) => rule.code === code);
  if (rule) return rule;
  throw new InputError(`Cannot use ${flag} "${code}": the gate has no such code`, "`lc explain` lists the codes");
}

/** Codes that were given one by one or with commas between them, in any letter case. */
function split(given: readonly string[]): string[] {
  return [...new Set(given.flatMap((codes) => codes.toLowerCase().split(",")).map((code) => code.trim()))];
}

/** The values of `--deny`. */
export function deniedCodes(given: readonly string[] = [], flag = "--deny"): string[] {
  return split(given).map((code) => code === "warnings" ? code : ruleOf(flag, code).code);
}

/** The values of `--waive` or `--warn`. */
export function waivableCodes(flag: string, given: readonly string[] = []): string[] {
  return split(given).map((code) => {
    if (isWaivable(ruleOf(flag, code))) return code;
    throw new InputError(
      `Cannot use ${flag} "${code}": that finding has to be fixed`,
      `\`lc explain ${code}\` says why, and the finding itself gives the next step`,
    );
  });
}

/** A branch's `--waive [CODE:]FILE[::NAME]`. What stands before a single colon is a code if the gate has it. */
export function readWaiveFlag(text: string): { code?: string; target: string } {
  const [, start = "", target = ""] = /^([a-z-]+):(?!:)(.+)$/is.exec(text) ?? [];
  const isCode = GATE_RULES.some(({ code }) => code === start.toLowerCase());
  return isCode ? { code: waivableCodes("--waive", [start])[0], target } : { target: text };
}
