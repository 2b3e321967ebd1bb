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
  summary: "In place, each proof has a recorded red, and a green with the same check files",
  why: "With no scratch tree, the record is the only sign that the proof can fail",
  waivedBy: ["path"],
  *check(proofs) {
    for (const { id, command, red, green, editedChecks, location } of proofs) {
      if (!red || !green) {
        const next = red ? `lc green ${shellQuote(id)}` : `lc red ${shellQuote(id)} -- ${shellQuote(command)}`;
        const message = "This job runs in place, and lc has not seen this proof go from red to green";
        yield { id, message, hint: `Run \`${next}\`; for a red, undo the change for a moment`, next, location };
      }
      for (const path of editedChecks) {
        yield {
          id,
          message: `${path} was edited after the green, and this job runs in place`,
          hint: "See the proof red and green again",
          location,
          places: [{ path }],
          offer: {
            lead: "Or put the edit on the record",
            question: "Can this check still fail?",
            targets: [path],
            anyCode: true,
          },
        };
      }
    }
  },
};
