// Questions 2 and 4, and the evidence, for a challenge that passes on head.
import type { ChallengeRun } from "../../challenge/run_challenge.ts";
import { type ChangedLine, markCode } from "../../evidence/marked_code.ts";
import { linesRunBy } from "../../evidence/own_lines.ts";
import { marksFolder, Watcher } from "../../evidence/watch.ts";
import { findFittedCode, type Overfit } from "../../fitted/fitted_code.ts";
import { tryEmptied } from "../../fitted/emptying.ts";
import { namesUsedBy, type ParsedWork, parseWork } from "../../fitted/parsed_work.ts";
import type { Work } from "../../fitted/work.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { withChecksOf } from "../../proof/overlay.ts";
import { cannotRunCode } from "../../proof/reading.ts";
import type { PlannedProof, ScratchPlan } from "../plan.ts";
import { workOf } from "./read_work.ts";
import type { WatchedItem } from "./watched_runs.ts";

export interface ChallengeEvidence {
  onBase: CheckRun;
  /** Why it does not confirm its item, to follow "it". */
  doubt?: string;
  /** Code that is fitted to the challenge. */
  overfits: Overfit[];
}

/** Two checks of one function may take different paths through it. */
const functionOf = ({ program, statement }: ChangedLine): string =>
  `${program.path}:${(statement.owner ?? statement).from}`;

async function whyNotItsCode(
  { scratch: { runner } }: ScratchPlan,
  { run, tree }: ChallengeRun,
  [work, parsed]: [Work, ParsedWork],
  { lines: own }: WatchedItem,
): Promise<string | undefined> {
  const [item] = work.items;
  const folder = marksFolder(runner);
  const code = markCode(parsed.sources, [], folder);
  const ran = await new Watcher(runner, code, folder, tree).watch(`the challenge of ${item!.id}`, run);
  if (!ran) return "does not pass on a copy of the code that records which lines run, so it was not seen to run any";
  const wanted = new Set(own.map(functionOf));
  const lines = linesRunBy(code, ran, namesUsedBy(item!, parsed.tests));
  if (!lines.some((line) => own.length === 0 || wanted.has(functionOf(line)))) {
    return "runs none of the changed code that the item's own proof runs";
  }
  const [emptied] = await tryEmptied(work, parsed);
  return emptied?.survived && "still passes with the new functions emptied";
}

/** `watched` is what the item's own proof ran. A worker can only have fitted code to a challenge that `hasFailed`. */
export async function examineChallenge(
  plan: ScratchPlan,
  onHead: ChallengeRun,
  { proof, watched, hasFailed }: { proof: PlannedProof; watched: WatchedItem | undefined; hasFailed: boolean },
): Promise<ChallengeEvidence> {
  const { run, tree, checkFiles } = onHead;
  const { runner, base } = plan.scratch;
  const before = await withChecksOf(runner.trees, checkFiles.head, tree, proof.base?.tree ?? base);
  const probe = { command: run.command, label: `Question 2, the challenge of ${proof.id}`, cutOffBy: run };
  const onBase = await runner.runOne(before, probe);
  const work = await workOf({ ...plan, scratch: { ...plan.scratch, head: tree, checkFiles } }, [{
    ...proof,
    run,
    onBase,
  }]);
  const parsed = await parseWork(work);
  const seen = { onBase, overfits: hasFailed ? findFittedCode(work, parsed).overfits : [] };
  if (onBase.passed) return { ...seen, doubt: "also passes on the code before the work" };
  if (!watched) {
    return {
      ...seen,
      doubt: "cannot be compared with the item's own proof, which was not seen to go from red to green",
    };
  }
  if (watched.grade === "inspected") return seen;
  if (cannotRunCode(run.command)) return { ...seen, doubt: "only reads the code, where the item's own proof runs it" };
  return watched.grade === "tested"
    ? { ...seen, doubt: await whyNotItsCode(plan, onHead, [work, parsed], watched) }
    : seen;
}
