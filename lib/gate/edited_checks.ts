import { posix } from "node:path";
import { type Job, lastRun } from "../job/job.ts";
import { checkFilesOf } from "../job/job_lab.ts";
import { citedPath } from "../ledger/citation.ts";
import type { Trees } from "../tree/trees.ts";
import type { Provable } from "./check_records.ts";
import type { Tally } from "./tally.ts";
import { waiversByDecision } from "./waivers.ts";

/** In place, nothing shows that a check which was edited after its green can still fail. Adding tests to a file is no such edit. */
export async function findEditedChecks(
  job: Job,
  items: readonly Provable[],
  trees: Trees,
  today: string,
  tally: Tally,
): Promise<void> {
  const waivers = waiversByDecision(job.ledger.decisions);
  const { today: checks, isScript } = await checkFilesOf(job, trees, [today]);
  for (const { id, command, standing: { evidence, location } } of items) {
    const green = tally.basis.get(id) === "red-green" ? lastRun(job, id, "green", command)?.tree : undefined;
    if (!green || !await trees.has(green)) continue;
    const isOwn = (path: string): boolean =>
      command.includes(posix.parse(path).name) || evidence.map(citedPath).includes(path);
    for (const { path, before } of await trees.diff(green, today)) {
      if (
        !before || !checks.has(path) || !isOwn(path) ||
        !(isScript(path) || await trees.dropsLines(green, today, path))
      ) continue;
      const waiver = waivers.all.find(({ target }) => target === path);
      const message = `${path} was edited after the green, and this job runs in place`;
      const hint = `See the proof red and green again, or put the edit on the record: \`${
        waivers.howTo("Can this check still fail?", [path])
      }\``;
      if (waiver) tally.except("waiver", `${message} (${waiver.grant})`, id);
      else tally.fail("no-red", { id, message, hint, location });
    }
  }
}
