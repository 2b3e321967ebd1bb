import { shellQuote } from "../../shell.ts";
import type { PlannedProof } from "../plan.ts";
import type { GateRule } from "../rule.ts";

export interface RecordedProof extends PlannedProof {
  /** Its own check files that have lost a line since its green. */
  editedChecks: string[];
}

export const noRed: GateRule<RecordedProof[]> = {
  code: "no-red",
  severity: "error",
  summary: "In a job that runs in place, `lc` has seen each proof fail and then pass with the same check files",
  why: "Such a job cannot run the code from before the work, so the record of `lc red` is the only sign that a " +
    "proof can fail. After `lc green`, an item's test file may gain lines. Any other edit of it needs a new red or " +
    "a waiver",
  waivedBy: ["path"],
  *check(proofs) {
    for (const { id, command, red, green, editedChecks, location } of proofs) {
      if (!red || !green) {
        const next = red ? `lc green ${shellQuote(id)}` : `lc red ${shellQuote(id)} -- ${shellQuote(command)}`;
        const message = "This job runs in place, and lc has not seen this proof go from red to green";
        yield {
          id,
          message,
          hint: red ? `Run \`${next}\`` : `Undo the change for a moment, and run \`${next}\``,
          next,
          location,
        };
      }
      for (const path of editedChecks) {
        yield {
          id,
          message:
            `${path} was edited after \`lc green\`, and a job that runs in place cannot see whether it can still fail`,
          hint: "Undo the change for a moment, and run `lc red` and `lc green` again",
          location,
          places: [{ path }],
          offer: {
            lead: "Or waive the edit",
            question: "Can this check still fail?",
            targets: [path],
            anyCode: true,
          },
        };
      }
    }
  },
};
