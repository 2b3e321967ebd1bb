// Which changed lines does each proof run? It is run once more, on a copy of head whose changed code records that.
import { diffView } from "../../evidence/diff_view.ts";
import { HeadText } from "../../evidence/head_text.ts";
import {
  type ChangedLine,
  type FunctionIn,
  markCode,
  type MarkedCode,
  type Ran,
  rangesOf,
} from "../../evidence/marked_code.ts";
import { exclusiveLines, linesRunBy } from "../../evidence/own_lines.ts";
import { functionsClaimed } from "../../evidence/unmatched.ts";
import { marksFolder, type ReachedBy, Watcher } from "../../evidence/watch.ts";
import { namesFile } from "../../fitted/item_tests.ts";
import { changedFunctions, namesUsedBy, type ParsedWork } from "../../fitted/parsed_work.ts";
import type { ProvenItem, Work } from "../../fitted/work.ts";
import { isProseOrData } from "../../code/languages/grammars.ts";
import { citedPath } from "../../ledger/citation.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { failedIds, testName } from "../../proof/failures.ts";
import { cannotRunCode } from "../../proof/reading.ts";
import type { ItemResult } from "../../result.ts";
import type { TestCase } from "../../runners/test_report.ts";
import type { PlannedProof, ScratchPlan } from "../plan.ts";
import { passesOnBase } from "../rules/fails_before.ts";
import type { Earlier, Notes, Stage } from "../stage.ts";
import { wholeRanTests } from "./fails_before.ts";
import { hollowTests } from "./not_overfitted.ts";
import { passesNow } from "./passes_now.ts";
import { readWork } from "./read_work.ts";

const MOST_TESTS = 20;

export interface WatchedItem {
  item: ProvenItem;
  onHead: CheckRun;
  /** Undefined for a branch's suite that was never red. */
  grade: ItemResult["grade"];
  /** Undefined where the marked copy did not run as head did. For a named item, it is all that the shared run ran. */
  ran: Ran | undefined;
  /** For a named item these are a guess: the lines that ran in the functions which its tests call. */
  lines: ChangedLine[];
  /** With `--deep`, the tests that ran each statement, where the runner has a hook that tells. */
  reachedBy?: ReachedBy;
  /** The functions that its claim is about, by name. */
  claimed: Map<string, FunctionIn[]>;
  proof?: PlannedProof;
  /** No source changed between another item's green and its own. */
  followedAnother?: boolean;
}

export interface WatchedSeen {
  parsed: ParsedWork;
  head: HeadText;
  code: MarkedCode;
  items: WatchedItem[];
  /** What all the checks ran together. Undefined while an item is open, or where a check could not be watched. */
  ranByAny: Ran | undefined;
}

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

/** An item's citations, narrowed to what is its own. Those that a person gave stay as they are. */
function ownCitations(
  { item, proof, lines }: WatchedItem,
  exclusive: ChangedLine[],
  all: WatchedItem[],
): Partial<ItemResult> {
  if (!proof?.derived) return {};
  const narrowed = (citations: string[], own: (path: string) => boolean): string[] => {
    const kept = citations.filter((citation) => own(citedPath(citation)));
    return kept.length > 0 ? kept : citations;
  };
  const isNamed = (path: string): boolean => namesFile(item, path);
  const onlyItCites = (path: string): boolean =>
    isProseOrData(path, "") &&
    all.every((other) => other.item === item || !other.item.fix.map(citedPath).includes(path));
  const fix = lines.length > 0
    ? [
      ...rangesOf(exclusive.length > 0 ? exclusive : lines),
      ...proof.fix.filter((citation) => onlyItCites(citedPath(citation))),
    ]
    : narrowed(proof.fix, isNamed);
  const tests = proof.evidence.filter((citation) => isNamed(citedPath(citation)));
  const evidence = tests.length > 0 ? tests : cannotRunCode(item.proof) ? fix : proof.evidence;
  return { evidence, ...proof.deliverables.length === 0 && { fix } };
}

/** Where base did not load the tests, they are those that head passes and base did not. */
function testsThatWentGreen({ item: { redReport, isNamed }, onHead: { report } }: WatchedItem): string[] {
  const namesOf = (tests: TestCase[]): string[] => [...new Set(tests.map(testName))].slice(0, MOST_TESTS);
  if (isNamed) {
    const red = new Set(redReport.tests.filter(({ status }) => status !== "passed").map(({ id }) => id));
    return namesOf(report.tests.filter(({ id, status }) => status === "passed" && red.has(id)));
  }
  const failing = failedIds({ report });
  const failed = redReport.tests.filter(({ id, status }) => status === "failed" && !failing.has(id));
  const onBase = new Set(redReport.tests.map(({ id }) => id));
  const unloaded = failed.some(({ loadError }) => loadError)
    ? report.tests.filter(({ id, status }) => status === "passed" && !onBase.has(id))
    : [];
  return namesOf([...failed.filter(({ loadError }) => !loadError), ...unloaded]);
}

function noteWatched({ parsed, code, items, ranByAny }: WatchedSeen): Notes {
  const exclusive = exclusiveLines(new Map(items.map(({ item, lines }) => [item.id, lines])));
  const written = code.lines.filter(({ written }) => written);
  const notRun = written.filter(({ statement }) => !ranByAny?.has(statement));
  const runners = Map.groupBy(
    items.flatMap(({ item: { id, isNamed }, lines }) => isNamed ? [] : lines.map((line) => ({ id, line }))),
    ({ line }) => line,
  );
  return {
    items: items.filter(({ grade }) => grade).map((watched) => {
      const { item: { id, isNamed }, grade, lines, followedAnother } = watched;
      const tests = testsThatWentGreen(watched);
      const own = exclusive.get(id)!;
      const metByEarlierWork = (followedAnother && lines.length > 0 && own.length === 0) || undefined;
      const ran = grade === "unwatched" || isNamed ? undefined : rangesOf(lines);
      return {
        id,
        grade,
        ran,
        tests: tests.length > 0 ? tests : undefined,
        metByEarlierWork,
        ...ownCitations(watched, own, items),
      };
    }),
    lines: ranByAny && { changed: written.length, run: written.length - notRun.length, notRun: rangesOf(notRun) },
    diff: () =>
      diffView(parsed.sources, code.lines, (line) => {
        const by = runners.get(line)?.map(({ id }) => id) ?? [];
        return { by, ran: by.length > 0 || ranByAny?.has(line.statement) };
      }),
  };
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
