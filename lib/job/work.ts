import { InputError, Refusal } from "../errors.ts";
import { citedPath } from "../ledger/citation.ts";
import { Resolver } from "../ledger/resolver.ts";
import type { CheckFiles } from "../proof/check_files.ts";
import { checkEdits } from "../proof/transplant.ts";
import type { Change, Trees } from "../tree/trees.ts";
import { documentsOf, type Job } from "./job.ts";

/** What has changed since an item's base tree, split as the gate splits it. */
export interface Work {
  trees: Trees;
  base: string;
  today: string;
  checkFiles: CheckFiles;
  source: Change[];
  checks: string[];
}

const MOST_FILES = 20;
const MOST_RANGES = 3;

export async function splitWork(
  trees: Trees,
  checkFiles: CheckFiles,
  base: string,
  today: string,
): Promise<Work> {
  const source = (await trees.diff(base, today)).filter(({ path }) => !checkFiles.today.has(path));
  const checks = (await checkEdits(trees, checkFiles.today, today, base)).map(([path]) => path);
  return { trees, base, today, checkFiles, source, checks };
}

/** The changed source, less the documents that the items came from: ticking a box is no work. */
export function productChanges(job: Job, { source }: Work): Change[] {
  const documents = documentsOf(job);
  return source.filter(({ path }) => !documents.includes(path));
}

/** Refuses a `--fix` that names nothing which has changed. */
export async function checkFix(
  job: Job,
  { trees, base, today, checkFiles }: Work,
  citation: string,
  mayBeCheck: boolean,
): Promise<void> {
  const path = citedPath(citation).replace(/\/$/, "");
  const changes = (await trees.diff(base, today)).filter((change) => `${change.path}/`.startsWith(`${path}/`));
  const deleted = changes.length > 0 && changes.every(({ after }) => !after);
  const problem = deleted || path.startsWith("../") ? undefined : new Resolver(job.root).problemWith(citation);
  if (problem) throw new InputError(`Cannot use --fix ${citation}: ${problem}`);
  if (changes.length === 0) {
    throw new Refusal(
      `Cannot use --fix ${citation}: it has not changed since the freeze, or git ignores it`,
      "Name a file that this item changed, or leave --fix out and lc works it out",
    );
  }
  if (!mayBeCheck && changes.every((change) => checkFiles.today.has(change.path))) {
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
  { trees, base, today }: Work,
  paths: string[],
  marks: string[],
): Promise<string[]> {
  const wanted = new Set(paths);
  for (const since of [...marks, base]) {
    const changes = (await trees.diff(since, today)).filter(({ path }) => wanted.has(path));
    if (changes.length === 0) continue;
    const cited = await Promise.all(changes.map(async ({ path, after }, at) => {
      const ranges = after && at < MOST_FILES ? await trees.changedLines(since, today, path) : [];
      const shown = ranges.length > MOST_RANGES ? [{ from: ranges[0]!.from, to: ranges.at(-1)!.to }] : ranges;
      return shown.length > 0 ? shown.map(({ from, to }) => `${path}:${from}${to > from ? `-${to}` : ""}`) : [path];
    }));
    return cited.flat().slice(0, MOST_FILES * MOST_RANGES);
  }
  return [];
}
