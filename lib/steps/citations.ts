import { InputError, Refusal } from "../errors.ts";
import { citedPath } from "../ledger/citation.ts";
import { CitationResolver } from "../ledger/resolver.ts";
import type { Job } from "../job/job.ts";
import type { Changes } from "../proof/changes.ts";

const MOST_FILES = 20;
const MOST_RANGES = 3;

/** Refuses a `--fix` that names nothing which has changed. */
export async function checkFix(
  job: Job,
  { trees, base, head, checkFiles }: Changes,
  citation: string,
  mayBeCheck: boolean,
): Promise<void> {
  const path = citedPath(citation).replace(/\/$/, "");
  const changes = (await trees.diff(base, head)).filter((change) => `${change.path}/`.startsWith(`${path}/`));
  const deleted = changes.length > 0 && changes.every(({ after }) => !after);
  const problem = deleted || path.startsWith("../") ? undefined : new CitationResolver(job.root).problemWith(citation);
  if (problem) throw new InputError(`Cannot use --fix ${citation}: ${problem}`);
  if (changes.length === 0) {
    throw new Refusal(
      `Cannot use --fix ${citation}: it has not changed since the freeze, or git ignores it`,
      "Name a file that this item changed, or leave --fix out and lc works it out",
    );
  }
  if (!mayBeCheck && changes.every((change) => checkFiles.head.has(change.path))) {
    throw new Refusal(
      `Cannot use --fix ${citation}: it is a check file`,
      "Where the item's deliverable is a test, use --check-only <reason>",
    );
  }
}

/**
 * Cites the changed lines of `paths`. Several items share one diff since the freeze, so this looks first at
 * what changed since each tree of `marks`, such as the item's red.
 */
export async function citeChanges(
  { trees, base, head }: Changes,
  paths: string[],
  marks: string[],
): Promise<string[]> {
  const wanted = new Set(paths);
  for (const since of [...marks, base]) {
    const changes = (await trees.diff(since, head)).filter(({ path }) => wanted.has(path));
    if (changes.length === 0) continue;
    const cited = await Promise.all(changes.map(async ({ path, after }, at) => {
      const ranges = after && at < MOST_FILES ? await trees.changedLines(since, head, path) : [];
      const shown = ranges.length > MOST_RANGES ? [{ from: ranges[0]!.from, to: ranges.at(-1)!.to }] : ranges;
      return shown.length > 0 ? shown.map(({ from, to }) => `${path}:${from}${to > from ? `-${to}` : ""}`) : [path];
    }));
    return cited.flat().slice(0, MOST_FILES * MOST_RANGES);
  }
  return [];
}
