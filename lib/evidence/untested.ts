import { layoutOf, type Statement } from "../code/layout.ts";
import type { Program } from "../code/program.ts";
import { contains, type Span } from "../code/syntax/code.ts";
import { entryOf, type FunctionIn, type MarkedCode, type Ran } from "./marked_code.ts";
import { decoratorsOf, isBeyondTests, type Novelty } from "./new_functions.ts";

/** New code that nothing ran: a whole function, or else a row of statements. */
export interface Untested {
  program: Program;
  span: Span;
  /** The function that it is, or lies in. */
  name?: string;
  /** Undefined for a whole function. */
  statements?: number;
}

const SHORTEST_ROW = 3;

const GIVES_UP =
  /^(throw|raise|panic|todo!|unimplemented!|unreachable!|bail!|(sys\.|os\.|process\.|System\.|std::process::)[eE]xit|log\.Fatal|Err\(|return\b.*\b(err|Err\w*|errors?|\w*Error\w*)\b)/;
const INCIDENTAL =
  /^((self\.|this\.)?_?(log|logger|logging|slog|console|warnings)\b|(debug|trace|info|warn|error|eprintln)!|(debug_)?assert|pass\b|break\b|continue\b)/i;
const HANDLES_AN_ERROR = /^(catch|except|Err\b)/;
const ENTRY_GUARD = /^if\b.*(__name__|require\.main|import\.meta|TYPE_CHECKING)/;
/** What the language calls when it prints or compares a value. */
const PROTOCOL = /^(main|__(repr|str|hash)__|String|Error|Unwrap|toString|hashCode|fmt|source)$/;

const startOf = (program: Program, from: number): string => program.text.slice(from, from + 200).split("\n")[0]!;

/** The statements that no reviewer would ask a test for: guards, error paths, logging and a program's entry. */
function incidentalIn(program: Program): Set<Statement> {
  const { statements } = layoutOf(program);
  const errorPaths = new Set<number>();
  for (const [block, members] of Map.groupBy(statements, ({ block }) => block)) {
    const [first, last] = [members[0]!, members.at(-1)!];
    const isBranch = first.parent !== undefined && first.parent.owner === first.owner &&
      members.slice(1).every((each) => each.labelFrom === each.from);
    if (
      isBranch &&
      (GIVES_UP.test(startOf(program, last.from)) || HANDLES_AN_ERROR.test(startOf(program, first.labelFrom)))
    ) {
      errorPaths.add(block);
    }
  }
  const incidental = new Set<Statement>();
  for (const statement of statements) {
    const { parent, block, from } = statement;
    const text = startOf(program, from);
    const inherits = parent !== undefined && incidental.has(parent);
    if (inherits || errorPaths.has(block) || [GIVES_UP, INCIDENTAL, ENTRY_GUARD].some((kind) => kind.test(text))) {
      incidental.add(statement);
    }
  }
  return incidental;
}

function isExempt(candidate: FunctionIn): boolean {
  return PROTOCOL.test(candidate.code.name) ||
    decoratorsOf(candidate).some((text) => /abstract|overload|^cfg\b|deprecated/i.test(text));
}

function untestedIn(
  program: Program,
  functions: FunctionIn[],
  unrun: ReadonlySet<Statement>,
  novelty: Novelty,
): Untested[] {
  const { statements } = layoutOf(program);
  const incidental = incidentalIn(program);
  const found: Untested[] = [];
  const settled: Span[] = program.functions.filter((code) => program.isNew(code) && isExempt({ program, code }));
  for (const each of functions) {
    const { code } = each;
    const entry = entryOf(each);
    if (!entry || !unrun.has(entry) || settled.some((span) => contains(span, code))) continue;
    settled.push(code);
    const doesWork = statements.some((statement) => contains(code, statement) && !incidental.has(statement));
    if (doesWork) found.push({ program, span: code, name: code.name });
  }
  let row: Statement[] = [];
  for (const statement of [...statements.filter((each) => !incidental.has(each)), undefined]) {
    const counts = statement && unrun.has(statement) && novelty.isNewLine(program, program.lineOf(statement.from)) &&
      !settled.some((span) => contains(span, statement));
    const [first] = row;
    if (first && (!counts || (first.owner && !contains(first.owner, statement)))) {
      const span = { from: first.from, to: Math.max(...row.map(({ to }) => to)) };
      if (row.length >= SHORTEST_ROW) {
        found.push({ program, span, name: program.functionAround(span)?.name, statements: row.length });
      }
      row = [];
    }
    // The top level of a file that nothing loads only defines things.
    if (counts && statement.owner) row.push(statement);
  }
  return found.sort((a, b) => a.span.from - b.span.from);
}

/** The new functions, and rows of new statements, that none of the checks ran. */
export function findUntested(code: MarkedCode, ran: Ran, novelty: Novelty): Untested[] {
  const unrun = new Set(code.statements.filter((statement) => !ran.has(statement)));
  const functions = Map.groupBy(novelty.functions(), ({ program }) => program);
  return [...new Set(code.lines.filter(({ statement }) => unrun.has(statement)).map(({ program }) => program))]
    .filter((program) => !isBeyondTests(program))
    .flatMap((program) => untestedIn(program, functions.get(program) ?? [], unrun, novelty));
}
