import { layoutOf } from "../code/layout.ts";
import { identifiersIn } from "./telling_words.ts";
import type { ChangedLine, MarkedCode, Ran } from "./marked_code.ts";

/** What only holds other statements, such as `if __name__ == "__main__":`. */
const FRAME = /^(If|Try|With)Statement$/;

const textOf = ({ program, line }: ChangedLine): string => program.line(line);

/** The names that a line at the top level may define: its own first one, and that of its statement. */
function definedBy(changed: ChangedLine): string[] {
  const { program, statement } = changed;
  const definition =
    /^(?:(?:export|default|abstract|static|const|let|var|class|enum)\s+|(?:module\.)?exports\.)*([\w$]+)(?!\.|\(.*\);?$)/;
  return [textOf(changed), layoutOf(program).code.slice(statement.from, statement.from + 200).split("\n")[0]!]
    .flatMap((text) => definition.exec(text)?.[1] ?? []);
}

/**
 * The changed lines that a proof ran for a purpose. Loading a file runs its top level, and that does not count where it
 * only defines what other new code needs, which the proof then never ran.
 */
export function linesRunBy({ lines }: MarkedCode, ran: Ran, usedByTests: ReadonlySet<string>): ChangedLine[] {
  const inFunctions = lines.filter(({ statement }) => statement.owner);
  const mentioned = (didRun: boolean): Set<string> =>
    new Set(
      inFunctions.filter(({ statement }) => ran.has(statement) === didRun).flatMap((line) =>
        identifiersIn(textOf(line))
      ),
    );
  const [byRun, byUnrun] = [mentioned(true), mentioned(false)];
  const withUnrunCode = new Set(
    inFunctions.filter(({ statement }) => !ran.has(statement)).map(({ statement }) => statement.parent),
  );
  return lines.filter((changed) => {
    const { statement } = changed;
    if (!ran.has(statement)) return false;
    if (statement.owner) return true;
    const names = definedBy(changed);
    if (FRAME.test(statement.type)) return false;
    if (names.some((name) => byRun.has(name))) return true;
    // A class, say, none of whose new methods ran.
    if (withUnrunCode.has(statement)) return false;
    return names.some((name) => usedByTests.has(name)) || !names.some((name) => byUnrun.has(name));
  });
}

/** Of each item's lines, those that no other item's proof ran. */
export function exclusiveLines(linesById: ReadonlyMap<string, readonly ChangedLine[]>): Map<string, ChangedLine[]> {
  const runners = new Map<ChangedLine, number>();
  for (const line of [...linesById.values()].flat()) runners.set(line, (runners.get(line) ?? 0) + 1);
  return new Map(Array.from(linesById, ([id, lines]) => [id, lines.filter((line) => runners.get(line) === 1)]));
}
