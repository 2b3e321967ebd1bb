import type { Job } from "../job/job.ts";
import { withoutTick } from "../requirements/box_marks.ts";
import type { Trees } from "../tree/trees.ts";

/** Whether the tree `now`, which is the job's own, differs from `then` only in ticks on the boxes of finished items. */
export async function onlyTicked(job: Job, trees: Trees, then: string, now: string): Promise<boolean> {
  if (!await trees.has(then)) return false;
  const changes = await trees.diff(then, now);
  const paths = changes.map(({ path }) => path);
  if (!changes.every(({ path, before, after }) => before && after && /\.(md|markdown|mdx|mdc|txt)$/i.test(path))) {
    return false;
  }
  const { boxesOf, readJobDocuments } = await import("./boxes.ts");
  const boxes = boxesOf(job, (await readJobDocuments(job)).requirements);
  const due = new Set(boxes.flatMap(({ finished, row }) => finished && row?.doc_says_done ? [row.src] : []));
  const versions = await Promise.all([then, now].map((tree) => trees.read(tree, paths)));
  return paths.every((path) => {
    const [old = [], lines = []] = versions.map((texts) => texts.get(path)?.split(/\r\n?|\n/));
    const changed = lines.flatMap((line, at) => line === old[at] ? [] : [at]);
    return changed.length > 0 && old.length === lines.length &&
      changed.every((at) => due.has(`${path}:${at + 1}`) && withoutTick(lines[at]!) === withoutTick(old[at]!));
  });
}
