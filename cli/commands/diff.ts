import { FORMATS } from "../../lib/schedule/choices.ts";
import { findRoot } from "../../lib/system/places.ts";
import { type Define, describe, Option } from "../command.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc diff main.sarif branch.sarif", "lc diff .claude/loops/weekly/runs/1-* .claude/loops/weekly/latest"],
    summary: "Say what is new and what is fixed between two reports or runs",
    details: "A finding stays the same one when its line moves. The exit code is 1 if a finding is new or came back, " +
      "and 2 if either side is of a run that failed.",
  })
    .argument(
      "<old>",
      "a scanner's report, the JSON of `lc gate`, `lc verify` or `lc schedule run`, or the folder of a " +
        "schedule's run",
    )
    .argument("<new>", "the later report or run")
    .addOption(
      new Option("--format <format>", "the format of both reports (default: lc tells it from each file)").choices(
        FORMATS,
      ),
    )
    .option("--json", "print the difference as JSON")
    .action(async (oldPath, newPath, { format, json }) => {
      const { diffReports } = await import("../../lib/schedule/diff/diff.ts");
      const { describeDiff } = await import("../../lib/schedule/report/text.ts");
      const { showDelta } = await import("../schedule/show.ts");
      const delta = await diffReports(oldPath, newPath, { root: findRoot(), format });
      showDelta(io, delta, json ? delta : describeDiff(delta));
    });
};
