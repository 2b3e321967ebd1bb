// Whether a check passed only because one of its searches could not look.
import { extname } from "node:path";
import { splitNul } from "../system/git.ts";
import type { Trees } from "../tree/trees.ts";
import { listSome } from "../words.ts";
import { type CheckFiles, globMatcher } from "./check_files.ts";
import type { CheckRun } from "./check_run.ts";
import type { FailedSearch } from "./searches.ts";

/** The work that may have removed what was searched. With no base to look at, it is `"unseen"`. */
export type Removals = { trees: Trees; base: string; head: string; checkFiles: CheckFiles } | "unseen";

/** How many lines match in each of these files. */
async function matchesIn(
  trees: Trees,
  tree: string,
  search: FailedSearch,
  paths: string[],
): Promise<Map<string, number>> {
  const { program, patterns, flags } = search;
  const dialect = /[EFP]/.exec(flags)?.[0] ?? { egrep: "E", fgrep: "F", rg: "P", ag: "P" }[program] ?? "G";
  const { stdout } = await trees.store.tryGit([
    "grep",
    `-czI${dialect}${flags.replace(/[^iw]/g, "")}`,
    ...patterns.flatMap((pattern) => ["-e", pattern]),
    tree,
    "--",
    ...paths.map((path) => `:(literal)${trees.fromTop(path)}`),
  ]);
  const rows = stdout.split("\n").filter(Boolean).map(splitNul);
  return new Map(rows.map(([hit, count]) => [trees.fromRoot(hit!.slice(tree.length + 1)), Number(count)]));
}

/** Why the absence of a search's targets shows nothing. Undefined where the work removed them, with all that matched. */
async function whyNotRemoved(search: FailedSearch, removals: Removals | undefined): Promise<string | undefined> {
  const { missing, flags, program, patterns } = search;
  const absent = (paths: string[]): string => `${listSome(paths)} ${paths.length === 1 ? "does" : "do"} not exist`;
  if (!removals) return absent(missing);
  if (removals === "unseen") {
    const areFiles = /^[ef]?grep$|^cat$/.test(program) && !/[rR]/.test(flags) || missing.every((path) => extname(path));
    return areFiles ? undefined : absent(missing);
  }
  const { trees, base, head, checkFiles } = removals;
  const changes = await trees.diff(base, head);
  const deleted = changes.filter(({ after }) => !after).map(({ path }) => path);
  const removed = await Promise.all(missing.map(async (target) => deleted.filter(await globMatcher([`/${target}`]))));
  const neverThere = missing.filter((_, n) => removed[n]!.length === 0);
  if (neverThere.length > 0) return absent(neverThere);
  // A changelog or a test may well name what is gone, so only files like the removed ones count.
  const kinds = new Set(removed.flat().map((path) => extname(path)));
  const heirs = changes.filter(({ path, after }) => after && kinds.has(extname(path)) && !checkFiles.head.has(path))
    .map(({ path }) => path);
  if (heirs.length === 0 || patterns.length === 0) return undefined;
  const [before, after] = await Promise.all([base, head].map((tree) => matchesIn(trees, tree, search, heirs)));
  const moved = heirs.filter((path) => (after!.get(path) ?? 0) > (before!.get(path) ?? 0));
  return moved.length === 0 ? undefined : `${absent(missing)}, and what it looks for is now in ${listSome(moved)}`;
}

/** The run, which does not count as passed where a search in it could not look. An audit has no `removals`. */
export async function unlessBlind(run: CheckRun, removals?: Removals): Promise<CheckRun> {
  for (const search of run.passed ? run.failedSearches ?? [] : []) {
    const { program, exit, missing } = search;
    const cause = missing.length > 0
      ? await whyNotRemoved(search, removals)
      : exit === 127
      ? "it is not installed"
      : `it failed with exit ${exit}`;
    if (cause) {
      return { ...run, passed: false, blind: `finds nothing only because ${program} could not look: ${cause}` };
    }
  }
  return run.failedSearches ? { ...run, failedSearches: undefined } : run;
}
