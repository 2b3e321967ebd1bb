// What the watched runs saw, and what the receipt says of it.
import { isProseOrData } from "../../code/languages/grammars.ts";
import { diffView } from "../../evidence/diff_view.ts";
import type { HeadText } from "../../evidence/head_text.ts";
import { type ChangedLine, type FunctionIn, type MarkedCode, type Ran, rangesOf } from "../../evidence/marked_code.ts";
import { exclusiveLines } from "../../evidence/own_lines.ts";
import type { ReachedBy } from "../../evidence/watch.ts";
import { namesFile } from "../../fitted/item_tests.ts";
import type { ParsedWork } from "../../fitted/parsed_work.ts";
import type { ProvenItem } from "../../fitted/work.ts";
import { citedPath } from "../../ledger/citation.ts";
import type { CheckRun } from "../../proof/check_run.ts";
import { failedIds, testName } from "../../proof/failures.ts";
import type { ItemResult } from "../../result.ts";
import type { TestCase } from "../../runners/test_report.ts";
import type { PlannedProof } from "../plan.ts";
import type { Notes } from "../stage.ts";
import { cannotRunCode } from "../../proof/reading.ts";

const MOST_TESTS = 20;

export interface WatchedItem {
  item: ProvenItem;
  onHead: CheckRun;
  /**
   * Its proof ran changed code (`tested`), ran none (`inspected`), or may have run some that cannot be marked
   * (`unwatched`). Undefined for a branch's suite that was never red.
   */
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

export function noteWatched({ parsed, code, items, ranByAny }: WatchedSeen): Notes {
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
