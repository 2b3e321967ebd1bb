import type { Exception } from "../../finding.ts";
import { listSome } from "../../words.ts";
import type { GateRule } from "../rule.ts";
import type { Waiver } from "../../waivers.ts";

export const waiverUnused: GateRule<Waiver[]> = {
  code: "waiver-unused",
  severity: "warning",
  advisory: true,
  summary: "On a branch, each waiver matches a finding",
  why: "A waiver that matches nothing is mistyped, or is left over and would hide the next finding in that place. " +
    "An Lc-Waive trailer also gets this warning where it gives no reason, or where --approved does not cover its " +
    "commit",
  check: (unused) =>
    unused.map(({ code, target, grant, flaw }) => ({
      message: `The waiver of ${code ? `${code} at ` : ""}${target} ${
        flaw?.problem ?? "matches no finding"
      } (${grant})`,
      hint: flaw?.hint ?? "Remove it, or copy the one that the finding prints",
    })),
};

export const strictException: GateRule<readonly Exception[]> = {
  code: "strict-exception",
  severity: "error",
  summary: "With --strict, there is no exception",
  why: "An exception is something that the worker granted itself, or that the gate had to take on trust. Examples " +
    "are a waiver, a blocked or attested item, a proof that never failed, an amendment that loosens the job, a job " +
    "that runs in place, and an old test that is flaky or failed before the work. The report lists each one",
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
