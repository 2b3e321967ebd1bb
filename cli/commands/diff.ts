import { FORMATS } from "../../lib/schedule/choices.ts";
import { findRoot } from "../../lib/system/places.ts";
import { type Define, describe, Option } from "../command.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Say what is new and what is fixed between two reports or runs",
    "lc diff main.sarif branch.sarif",
    "lc diff .claude/loops/weekly/runs/1-* .claude/loops/weekly/latest",
  )
    .argument("<old>", "a scanner's report, the JSON of lc gate or lc verify, or a run's folder")
    .argument("<new>", "the same, later")
    .addOption(
      new Option("--format <format>", "of both reports (default: told from each file)").choices(FORMATS),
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
