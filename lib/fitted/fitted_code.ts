import type { Finding } from "../finding.ts";
import { shorten } from "../words.ts";
import { type Change, namesUsedBy, notExamined } from "./change.ts";
import { examplesIn } from "./examples.ts";
import type { Inquiry, Subject } from "./inquiry.ts";
import { cites, namesFile, namesTest } from "./item_tests.ts";
import { type Routine, routinesOf } from "./outcomes.ts";
import { Program } from "./program.ts";
import { Scope } from "./scope.ts";
import { constants } from "./signs/constant.ts";
import { valuesThatEqualAnything } from "./signs/equals_anything.ts";
import { type Evidence, once, type Sign } from "./signs/sign.ts";
import { specialCases } from "./signs/special_case.ts";
import { questionsAboutTests } from "./signs/under_test.ts";

const SIGNS = [specialCases, constants, questionsAboutTests, valuesThatEqualAnything];
const MIRRORS_SHOWN = 3;
const ADVICE = "Write the general rule, so that other inputs work too. If this code is meant, put that on the record:";

function oldRoutinesOf({ sources }: Change): Routine[] {
  const programs = sources.map(({ path, before, grammar }) => new Program(path, before, grammar));
  const scope = Scope.ofFiles(programs.map(({ root }) => root));
  return programs.flatMap((program) => routinesOf(program, scope));
}

/** The item whose test the sign mirrors; failing that, the one whose fix it lies in. */
function ownerOf({ program, span, mirrors }: Sign, subjects: Subject[], change: Change): Subject {
  const line = program.lineOf(span.from);
  const example = mirrors[0]?.example;
  const name = program.functionAround(span)?.name ?? "";
  const clues = (subject: Subject) => [
    example && namesFile(subject, example.program.path),
    example ? namesTest(subject, example.tests) : namesUsedBy(subject, change.tests).has(name),
    cites(subject, program.path, [line, line]),
    cites(subject, program.path),
  ];
  const score = (subject: Subject) => clues(subject).reduce((sum, clue) => sum * 2 + Number(clue ?? 0), 0);
  const scores = subjects.map(score);
  return subjects[scores.indexOf(Math.max(...scores))]!;
}

function quote(program: Program, offset: number): [place: string, text: string] {
  const line = program.lineOf(offset);
  return [`${program.path}:${line}`, shorten(program.line(line), 120)];
}

/** Each source line above the test line that it mirrors. */
function detailOf({ program, span, mirrors }: Sign): string {
  const rows = mirrors.slice(0, MIRRORS_SHOWN).flatMap(({ span: { from, to }, example }) => [
    ...[from, to - 1].sort((a, b) => a - b).map((offset) => quote(program, offset)),
    ...example.spans.map(({ from }) => quote(example.program, from)),
  ]);
  if (rows.length === 0) rows.push(quote(program, span.from));
  const width = Math.max(...rows.map(([place]) => place.length));
  return [...new Set(rows.map(([place, text]) => `${place.padEnd(width)}  ${text}`))].join("\n");
}

/** Compares all of the job's new code with the assertions of its tests. */
export function findFittedCode(
  inquiry: Inquiry,
  change: Change,
): { findings: Finding[]; warnings: Finding[] } {
  const today = Scope.ofFiles(change.sources.map(({ root }) => root));
  const read = change.tests.map(({ program, roots }) => ({ program, ...examplesIn(program, roots, today) }));
  const evidence: Evidence = {
    routines: change.sources.flatMap((program) => routinesOf(program, today)),
    oldRoutines: once(() => oldRoutinesOf(change)),
    examples: read.flatMap(({ examples }) => examples),
    claims: inquiry.subjects.map(({ claim }) => claim),
  };
  const findings = new Map<string, Finding>();
  const warnings = read.filter(({ finished }) => !finished)
    .map(({ program: { path } }) => notExamined(path, `${path} has too many cases to read to the end`));
  for (const sign of SIGNS.flatMap((find) => [...find(evidence)])) {
    const { code, message, program, span } = sign;
    const { id } = ownerOf(sign, inquiry.subjects, change);
    // One function can show several signs of the one defect.
    const defect = `${id}\n${program.locate(program.functionAround(span) ?? span)}`;
    const hint = `${ADVICE} ${inquiry.howToWaive(program.path)}`;
    const finding = { code, id, message, hint, location: program.locate(span), detail: detailOf(sign) };
    if (sign.isWarning) warnings.push(finding);
    else if (!findings.has(defect)) findings.set(defect, finding);
  }
  return { findings: [...findings.values()], warnings };
}
