// Which changed lines does each proof run? It is run once more, on a copy of head whose changed code records that.
import { HeadText } from "../../evidence/head_text.ts";
import { type ChangedLine, type FunctionIn, markCode, type MarkedCode, type Ran } from "../../evidence/marked_code.ts";
import { linesRunBy } from "../../evidence/own_lines.ts";
import { functionsClaimed } from "../../evidence/unmatched.ts";
import { marksFolder, Watcher } from "../../evidence/watch.ts";
import { changedFunctions, namesUsedBy, type ParsedWork } from "../../fitted/parsed_work.ts";
import type { ProvenItem, Work } from "../../fitted/work.ts";
import { isProseOrData } from "../../code/languages/grammars.ts";
import { cannotRunCode } from "../../proof/reading.ts";
import type { PlannedProof, ScratchPlan } from "../plan.ts";
import { passesOnBase } from "../rules/fails_before.ts";
import type { Earlier, Stage } from "../stage.ts";
import { wholeRanTests } from "./fails_before.ts";
import { hollowTests } from "./not_overfitted.ts";
import { passesNow } from "./passes_now.ts";
import { readWork } from "./read_work.ts";
import { noteWatched, type WatchedItem, type WatchedSeen } from "./watched_notes.ts";

export type { WatchedItem };

function hasForeignCode({ sources }: Work, parsed: ParsedWork): boolean {
  const read = new Set(parsed.sources.map(({ path }) => path));
  return sources.some(({ path, after }) => !read.has(path) && after.trim() !== "" && !isProseOrData(path, after));
}

/** Gives a function that picks the changed lines which ran in the functions of some names. */
function linesByFunction({ lines }: MarkedCode): (names: ReadonlySet<string>, ran: Ran) => ChangedLine[] {
  let owners: (string | undefined)[] | undefined;
  return (names, ran) => {
    owners ??= lines.map(({ program, statement }) => program.functionAround(statement)?.name);
    return lines.filter(({ statement }, at) => ran.has(statement) && names.has(owners![at] ?? ""));
  };
}

/** Adds what the other checks run, for as long as a changed statement is left that nothing has run. */
async function ranByAny(watcher: Watcher, items: WatchedItem[], earlier: Earlier): Promise<Ran | undefined> {
  const { proofs = [], oracle, suite } = earlier.seenBy(passesNow) ?? {};
  const all = new Set(items.flatMap(({ ran = [] }) => [...ran]));
  const isComplete = (): boolean => watcher.code.lines.every(({ statement }) => all.has(statement));
  if (!oracle && !suite) return undefined;
  let isSure = true;
  for (const { run } of [suite ?? [], oracle ?? [], proofs].flat().filter(({ run }) => !cannotRunCode(run.command))) {
    if (isComplete()) break;
    const ran = await watcher.watch("the other checks", run);
    for (const statement of ran ?? []) all.add(statement);
    isSure &&= ran !== undefined;
  }
  return isSure || isComplete() ? all : undefined;
}

async function followedAnother({ scratch, proofs }: ScratchPlan, { green, named }: PlannedProof): Promise<boolean> {
  const { runner: { trees }, checkFiles } = scratch;
  const [previous] = proofs.flatMap((other) =>
    other.green?.time && green?.time && other.green.time < green.time ? other.green : []
  )
    // One `lc green --named` takes many items at once.
    .filter(({ tree }) => !named || tree !== green?.tree)
    .sort((a, b) => a.time! < b.time! ? 1 : -1);
  if (!green || !previous || !await trees.has(previous.tree) || !await trees.has(green.tree)) return false;
  const { has, documents } = checkFiles.head;
  return (await trees.diff(previous.tree, green.tree)).every(({ path }) => has(path) || documents.includes(path));
}

export const watchedRuns: Stage<ScratchPlan, WatchedSeen> = {
  async observe(plan, earlier) {
    const read = earlier.seenBy(readWork);
    if (!read) return undefined;
    const { work, parsed, onHead } = read;
    const head = new HeadText(work, parsed);
    const claimed = new Map<ProvenItem, Map<string, FunctionIn[]>>();
    for (const item of work.items) claimed.set(item, await functionsClaimed(item.claim, head));
    const functions = [
      ...parsed.sources.flatMap((program) => changedFunctions(program).map((code) => ({ program, code }))),
      ...[...claimed.values()].flatMap((byName) => [...byName.values()].flat()),
    ];
    const folder = marksFolder(plan.scratch.runner);
    const code = markCode(parsed.sources, functions, folder);
    const watcher = new Watcher(plan.scratch.runner, code, folder);
    const mayRunUnseen = code.hasUnwatchable || hasForeignCode(work, parsed);
    const neverRed = plan.suiteProves && earlier.seenBy(wholeRanTests)?.checks.some(passesOnBase);

    const noticed = new Set(earlier.seenBy(hollowTests)?.filter(({ noticed }) => noticed).map(({ item }) => item));
    const linesIn = linesByFunction(code);

    const items: WatchedItem[] = [];
    for (const item of work.items) {
      const run = onHead.get(item.id)!;
      const onlyReads = cannotRunCode(item.proof);
      const ran = onlyReads
        ? new Set<never>()
        : await watcher.watch(item.id, run, { byTest: plan.mutantsPerItem !== undefined });
      const used = namesUsedBy(item, parsed.tests);
      const lines = !ran ? [] : item.isNamed ? linesIn(used, ran) : linesRunBy(code, ran, used);
      // A shared run does not tell which test ran a line, but a test that misses an emptied function has called it.
      const ranChange = item.isNamed ? noticed.has(item) : lines.length > 0;
      const ranNone = ran && (onlyReads || !mayRunUnseen) && !(item.isNamed && ran.size > 0);
      const grade = ranChange ? "tested" : ranNone ? "inspected" : "unwatched";
      const proof = plan.proofs.find(({ id }) => id === item.id);
      items.push({
        item,
        onHead: run,
        grade: neverRed ? undefined : grade,
        ran,
        lines,
        reachedBy: watcher.reachedBy(run),
        claimed: claimed.get(item)!,
        proof,
        followedAnother: proof && await followedAnother(plan, proof),
      });
    }
    return { parsed, head, code, items, ranByAny: await ranByAny(watcher, items, earlier) };
  },
  rules: [],
  note: noteWatched,
};
