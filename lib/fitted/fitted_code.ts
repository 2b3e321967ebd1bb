// This folder finds overfitted code, tests that check nothing, and the mutants that no test kills.
import { shorten } from "../words.ts";
import { namesUsedBy, type ParsedWork, type Unread } from "./parsed_work.ts";
import { examplesIn } from "./examples.ts";
import type { ProvenItem, Work } from "./work.ts";
import { cites, namesFile, namesTest } from "./item_tests.ts";
import { flowsOf, type FunctionFlow } from "./flows.ts";
import { Program } from "../code/program.ts";
import { LexicalScope } from "./scope.ts";
import { fittedConstants } from "./detectors/constant.ts";
import { valuesThatEqualAnything } from "./detectors/equals_anything.ts";
import { type Detection, type DetectorInput, once } from "./detectors/detection.ts";
import { specialCases } from "./detectors/special_case.ts";
import { readsOfTestData } from "./detectors/test_data.ts";
import { questionsAboutTests } from "./detectors/under_test.ts";

const DETECTORS = [specialCases, fittedConstants, questionsAboutTests, valuesThatEqualAnything, readsOfTestData];
const MIRRORS_SHOWN = 3;

/** Code that is fitted to a test, as one of the detectors found it. */
export interface Overfit {
  code: string;
  /** The item that it is held against. */
  id: string;
  message: string;
  location: string;
  /** The function around it. */
  name?: string;
  /** Each source line above the test line that it mirrors. */
  detail: string;
  isWarning?: boolean;
}

function oldFlowsOf({ sources }: ParsedWork): FunctionFlow[] {
  const programs = sources.map(({ path, before, grammar }) => new Program(path, before, grammar));
  const scope = LexicalScope.ofFiles(programs.map(({ root }) => root));
  return programs.flatMap((program) => flowsOf(program, scope));
}

/** The item whose test the detection mirrors; failing that, the one whose fix it lies in. */
function ownerOf({ program, span, mirrors }: Detection, items: ProvenItem[], parsed: ParsedWork): ProvenItem {
  const line = program.lineOf(span.from);
  const example = mirrors[0]?.example;
  const name = program.functionAround(span)?.name ?? "";
  const clues = (item: ProvenItem) => [
    example && namesFile(item, example.program.path),
    example ? namesTest(item, example.tests) : namesUsedBy(item, parsed.tests).has(name),
    cites(item, program.path, [line, line]),
    cites(item, program.path),
  ];
  const score = (item: ProvenItem) => clues(item).reduce((sum, clue) => sum * 2 + Number(clue ?? 0), 0);
  const scores = items.map(score);
  return items[scores.indexOf(Math.max(...scores))]!;
}

function quote(program: Program, offset: number): [place: string, text: string] {
  const line = program.lineOf(offset);
  return [`${program.path}:${line}`, shorten(program.line(line), 120)];
}

function detailOf({ program, span, mirrors }: Detection): string {
  const rows = mirrors.slice(0, MIRRORS_SHOWN).flatMap(({ span: { from, to }, example }) => [
    ...[from, to - 1].sort((a, b) => a - b).map((offset) => quote(program, offset)),
    ...example.spans.map(({ from }) => quote(example.program, from)),
  ]);
  if (rows.length === 0) rows.push(quote(program, span.from));
  const width = Math.max(...rows.map(([place]) => place.length));
  return [...new Set(rows.map(([place, text]) => `${place.padEnd(width)}  ${text}`))].join("\n");
}

/**
 * Compares all of the job's new code with the assertions of its tests, wherever a fix points. Each language is reduced
 * to the same few forms first. `examples.ts` reads what tests assert, `flows.ts` what functions give and when, and each
 * detector compares the two. `fixtures/fitted/` has honest and overfitted cases for each language.
 */
export function findFittedCode(
  work: Work,
  parsed: ParsedWork,
): { overfits: Overfit[]; unread: Unread[] } {
  const constants = LexicalScope.ofFiles(parsed.sources.map(({ root }) => root));
  const read = parsed.tests.map(({ program, roots }) => ({ program, ...examplesIn(program, roots, constants) }));
  const input: DetectorInput = {
    flows: parsed.sources.flatMap((program) => flowsOf(program, constants)),
    oldFlows: once(() => oldFlowsOf(parsed)),
    examples: read.flatMap(({ examples }) => examples),
    claims: work.items.map(({ claim }) => claim),
    sources: parsed.sources,
    tests: parsed.tests,
    checkPaths: work.checkPaths,
  };
  const overfits = new Map<string, Overfit>();
  for (const detection of DETECTORS.flatMap((find) => [...find(input)])) {
    const { code, message, program, span, isWarning } = detection;
    const { id } = ownerOf(detection, work.items, parsed);
    const around = program.functionAround(span);
    // Several detectors can find the one defect in a function.
    const defect = `${id}\n${program.locate(around ?? span)}\n${isWarning === true}`;
    if (overfits.has(defect)) continue;
    const location = program.locate(span);
    overfits.set(defect, { code, id, message, location, name: around?.name, detail: detailOf(detection), isWarning });
  }
  const unread = read.filter(({ finished }) => !finished)
    .map(({ program: { path } }) => ({ location: path, reason: `${path} has too many cases to read to the end` }));
  return { overfits: [...overfits.values()], unread };
}
