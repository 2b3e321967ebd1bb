import { posix } from "node:path";
import { type ParsedWork, parseWork, type Unread } from "../../fitted/parsed_work.ts";
import type { ChangedFile, Work } from "../../fitted/work.ts";
import { type CheckRun, neverAsserted, outputOf } from "../../proof/check_run.ts";
import { failedIds, holdsBut } from "../../proof/failures.ts";
import type { TestReport } from "../../runners/test_report.ts";
import { sha256 } from "../../system/hash.ts";
import { TreeText } from "../../tree/tree_text.ts";
import { count, listSome } from "../../words.ts";
import type { Claim, Scratch, ScratchPlan } from "../plan.ts";
import { passesOnBase } from "../rules/fails_before.ts";
import { notExamined } from "../rules/not_overfitted.ts";
import { howTestsWereSkipped } from "../rules/skipped_tests.ts";
import { type Earlier, type Stage, withoutErrors } from "../stage.ts";
import { proofsFailBefore, wholeRanTests } from "./fails_before.ts";

/** A claim, with its proof's runs on head and on base. A step does without the second where its red stands. */
type Shown = Claim & { run: CheckRun; onBase?: CheckRun };

const NO_REPORT: TestReport = { runners: [], passed: 0, failed: 0, skipped: 0, tests: [], onlyLoadErrors: false };

/** The items that went from red to green, or a branch whose suite holds. */
function shownClaims({ suiteProves }: ScratchPlan, earlier: Earlier): Shown[] {
  const checks = suiteProves
    ? earlier.seenBy(wholeRanTests)?.checks ?? []
    : withoutErrors(earlier.seenBy(proofsFailBefore)?.checks ?? [], earlier).filter((check) =>
      !check.proof?.excuse && !howTestsWereSkipped(check)
    );
  return checks.flatMap(({ proof, run, onBase }) => {
    const claim = proof ?? suiteProves;
    return claim ? [{ ...claim, run, onBase }] : [];
  });
}

/** The text files that changed. A deleted one is given as empty, so that code which moved out of it is not taken for new. */
export async function changedFiles({ runner: { trees }, base, head }: Scratch): Promise<ChangedFile[]> {
  const paths = (await trees.diff(base, head)).filter(({ before, after }) => (after ?? before)?.mode.startsWith("100"))
    .map(({ path }) => path);
  const [before, after] = await Promise.all([trees.read(base, paths), trees.read(head, paths)]);
  return paths.filter((path) => before.has(path) || after.has(path))
    .map((path) => ({ path, before: before.get(path), after: after.get(path) ?? "" }));
}

export async function workOf({ scratch, progress }: ScratchPlan, shown: Shown[]): Promise<Work> {
  const { runner, checkFiles, head } = scratch;
  const { trees } = runner;
  const isCheck = checkFiles.head.has;
  const changes = await changedFiles(scratch);
  const paths = await trees.paths(head);
  const greens = new Map(shown.map(({ id, run }) => [id, run]));
  const headText = new TreeText(trees, head);
  // Many items ask for the same broken tree.
  const composed = new Map<string, Promise<string>>();
  const treeWith = (replaced: Map<string, string>): Promise<string> => {
    const key = sha256(JSON.stringify([...replaced]));
    if (!composed.has(key)) composed.set(key, trees.compose(head, [...replaced]));
    return composed.get(key)!;
  };
  return {
    items: shown.map(({ id, claim, fix, run, onBase }) => (
      {
        id,
        claim,
        fix,
        proof: run.command,
        redReport: onBase?.report ?? NO_REPORT,
        redWasLoadError: onBase !== undefined && neverAsserted(onBase) && !passesOnBase({ run, onBase }),
        isNamed: run.share !== undefined,
      }
    )),
    sources: changes.filter(({ path }) => !isCheck(path)),
    checks: changes.filter(({ path }) => isCheck(path)),
    checkPaths: paths.filter(isCheck),
    paths,
    documents: checkFiles.head.documents,
    search: (text) => headText.search(text),
    read: (paths) => headText.read(paths),
    async runWith({ id, proof }, replaced, { command = proof, env } = { command: proof }) {
      const green = greens.get(id)!;
      const tree = await treeWith(replaced);
      const run = await runner.runOne(tree, { command, env, label: `Question 4, ${id}`, cutOffBy: green });
      const unbuilt = runner.failedSetup(tree) !== undefined;
      const old = failedIds(green);
      const tests = run.report.tests.filter(({ id }) => !old.has(id));
      const report = { ...run.report, tests, onlyLoadErrors: unbuilt || run.report.onlyLoadErrors };
      return { passed: !unbuilt && holdsBut(run, old), timedOut: run.timedOut, report, output: () => outputOf(run) };
    },
    expectRuns: ({ proof }, runs) => runner.tally.expect(proof, runs),
    progress: (text) => progress?.(text),
  };
}

/** Parses the changed source and its tests, once for all the stages that read code. */
export const readWork: Stage<
  ScratchPlan,
  { work: Work; parsed: ParsedWork; unread: Unread[]; onHead: Map<string, CheckRun> }
> = {
  async observe(plan, earlier) {
    const shown = shownClaims(plan, earlier);
    if (shown.length === 0) return undefined;
    const work = await workOf(plan, shown);
    const parsed = await parseWork(work);
    return { work, parsed, unread: parsed.unread, onHead: new Map(shown.map(({ id, run }) => [id, run])) };
  },
  rules: [notExamined],
  // Nothing in the work can fix this, so it is said once and is no warning.
  note({ parsed: { inOtherLanguages: paths } }) {
    const kinds = listSome([...new Set(paths.map((path) => posix.extname(path) || posix.basename(path)))].sort(), 3);
    return {
      remarks: paths.length > 0 ? [`${count(paths.length, "file")} not examined for fitted code (${kinds})`] : [],
    };
  },
};
