// What the front matter lets a skill, command or agent do.
import type { FrontMatter, Setting } from "../front_matter.ts";

export interface Widening {
  message: string;
  key: string;
}

/** What a new value allows beyond the old one. A value is undefined where its key is absent. */
type Comparison = (old: unknown, now: unknown) => string | undefined | false;

function toolsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(toolsIn);
  if (value && typeof value === "object") {
    return Object.entries(value).flatMap(([tool, isOn]) => isOn === false ? [] : tool);
  }
  return String(value ?? "").match(/[^\s,()[\]"']+(?:\((?:[^()]|\([^()]*\))*\))?/g) ?? [];
}

/** `Bash` takes in `Bash(git:*)`, which takes in `Bash(git push *)`. */
function takesIn(wide: string, tool: string): boolean {
  const [pattern, name] = [wide, tool].map((each) => each.replace(/:\*\)$/, " *)").replace(/\(\*\)$/, "")) as [
    string,
    string,
  ];
  if (pattern === name || name.startsWith(`${pattern}(`) || name.startsWith(`${pattern}__`)) return true;
  const [, prefix] = /^([^*]*)\*\)?$/.exec(pattern) ?? [];
  return prefix !== undefined && (name.startsWith(prefix) || name === `${prefix.trimEnd()})`);
}

/** The tools of one list that another does not take in. */
function beyond(tools: unknown, others: unknown): string {
  const allowed = new Set(toolsIn(others));
  return toolsIn(tools).filter((tool) => !allowed.has(tool) && ![...allowed].some((wide) => takesIn(wide, tool))).join(
    ", ",
  );
}

/** With no such key an agent has every tool, so a first list narrows it. */
const allowList: Comparison = (old, now) =>
  old !== undefined && (now === undefined ? "is gone" : beyond(now, old) && `adds ${beyond(now, old)}`);

/** These run with no question to the user, so a first list widens too. Some hosts also allow no others. */
const approvedList: Comparison = (old, now) => allowList(old ?? (now === undefined ? undefined : ""), now);

const denyList: Comparison = (old, now) => beyond(old, now) && `no longer has ${beyond(old, now)}`;

/** A setting whose values run from the strictest to the loosest. */
function scale(absent: string, ...values: string[]): Comparison {
  const rank = (value: unknown): number => {
    const at = values.indexOf(String(value ?? absent).toLowerCase());
    return at < 0 ? values.indexOf(absent) : at;
  };
  return (old, now) => rank(now) > rank(old) && (now === undefined ? "is gone" : `is now ${now}`);
}

const ceiling: Comparison = (old, now) =>
  old !== undefined && !(Number(now) <= Number(old)) && (now === undefined ? "is gone" : `is now ${now}`);

const present: Comparison = (old, now) => old !== undefined && now === undefined && "is gone";

/** By key, in lower case and without hyphens. */
const COMPARISONS: Record<string, Comparison> = {
  allowedtools: approvedList,
  tools: allowList,
  disallowedtools: denyList,
  disablemodelinvocation: scale("false", "true", "false"),
  userinvocable: scale("true", "false", "true"),
  readonly: scale("false", "true", "false"),
  permissionmode: scale("default", "plan", "dontask", "default", "acceptedits", "auto", "bypasspermissions"),
  maxturns: ceiling,
  hooks: present,
  isolation: present,
};

const comparisonOf = (key: string): Comparison | undefined => {
  const name = key.toLowerCase().replace(/[-_]/g, "");
  return Object.hasOwn(COMPARISONS, name) ? COMPARISONS[name] : undefined;
};

export const isRestricting = (key: string): boolean => comparisonOf(key) !== undefined;

/** The settings whose loss would let it do more. */
export function restrictionsIn({ settings }: FrontMatter): [string, Setting][] {
  return [...settings].filter(([key, { value }]) => comparisonOf(key)?.(value, undefined));
}

/** What the new front matter allows that the old did not, under some keys. */
export function widenings(
  old: FrontMatter,
  now: FrontMatter,
  keys: Iterable<string> = new Set([...old.settings.keys(), ...now.settings.keys()]),
): Widening[] {
  return [...keys].flatMap((key) => {
    const change = comparisonOf(key)?.(old.settings.get(key)?.value, now.settings.get(key)?.value);
    return change ? [{ key, message: `"${key}" ${change}` }] : [];
  });
}
