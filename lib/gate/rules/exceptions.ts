import type { Exception } from "../../finding.ts";
import { listSome } from "../../words.ts";
import type { GateRule } from "../rule.ts";
import type { Waiver } from "../waivers.ts";

export const waiverUnused: GateRule<Waiver[]> = {
  code: "waiver-unused",
  severity: "warning",
  advisory: true,
  summary: "On a branch, each waiver answers a finding",
  why: "One that matches nothing is mistyped, or is left over and would hide the next finding there",
  check: (unused) =>
    unused.map(({ code, target, grant, flaw }) => ({
      message: `The waiver of ${code ? `${code} at ` : ""}${target} ${
        flaw?.problem ?? "matches no finding"
      } (${grant})`,
      hint: flaw?.hint ?? "Take it out, or copy the one that the finding prints",
    })),
};

export const strictException: GateRule<readonly Exception[]> = {
  code: "strict-exception",
  severity: "error",
  summary: "With --strict, there is no exception",
  why: "Exceptions are what the worker granted itself, or the gate took on trust",
  *check(exceptions) {
    if (exceptions.length === 0) return;
    const kinds = listSome([...new Set(exceptions.map(({ kind, id }) => id ? `${id} (${kind})` : kind))]);
    yield {
      message: `--strict allows no exception, and there ${
        exceptions.length === 1 ? "is" : "are"
      } ${exceptions.length}: ${kinds}`,
      hint: "Remove the cause of each, or have a person review them and run the gate without --strict",
    };
  },
};
