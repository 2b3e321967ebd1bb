// Is what a box names there? A box is looser than a job's claim: it was written before the work, and nobody froze it.
import { posix } from "node:path";
import { isAboutText, type Mention, mentionsIn } from "../evidence/claim_mentions.ts";
import { type HeadText, wholeWord } from "../evidence/head_text.ts";
import { findUnmatched, type Unmatched } from "../evidence/unmatched.ts";
import { splitLocation } from "../finding.ts";
import { sameFile } from "../system/paths.ts";
import { looksManual } from "../tasks/looks_manual.ts";
import type { Box } from "./find_boxes.ts";

/** Many files of a project have such a name. */
const COMMON_NAME = /^(index|mod|lib|main|__init__|types?|utils?|config|readme)\.\w+$/i;
const ADDS = /^\W*(\[\w+\]\s*)*(add|create|implement|define|write|introduce)\b/i;

/** The files and symbols that a box says were worked on. */
export function namedBy({ statements }: Pick<Box, "statements">): Mention[] {
  return statements.flatMap(mentionsIn).filter(({ kind, role, isGuess }) =>
    kind !== "number" && role !== "reference" && !isGuess
  );
}

export function textsOf(named: readonly Mention[], kind: Mention["kind"]): string[] {
  return named.filter((mention) => mention.kind === kind).map(({ text }) => text);
}

/** Plans guess at folders. The branch's own file of that name is the one that was meant. */
function isInOtherFolder(path: string, { work }: HeadText): boolean {
  const name = posix.basename(path);
  return !COMMON_NAME.test(name) &&
    [...work.sources, ...work.checks].some((file) => file.after !== "" && posix.basename(file.path) === name);
}

/** "In a.yml or b.yml" asks for one of them. */
function hasAlternative(path: string, statement: string, { work }: HeadText): boolean {
  return Array.from(statement.replaceAll("`", "").matchAll(/(?<!\S)(\S+) or (\S*\w)/g), (match) => match.slice(1))
    .some((pair) => pair.includes(path) && work.paths.some((each) => pair.some((file) => sameFile(file, each))));
}

/** A box may be ticked after its work was merged. Then all that it adds is in the file already. */
async function wasAddedEarlier(statement: string, path: string, { work }: HeadText): Promise<boolean> {
  const symbols = textsOf(namedBy({ statements: [statement] }), "symbol");
  if (symbols.length === 0 || !ADDS.test(statement)) return false;
  const text = (await work.read([path])).get(path) ?? "";
  return symbols.every((symbol) => wholeWord(symbol).test(text));
}

/** The name of an old test, or words in a document that the box is about. Neither is source. */
async function isOutsideSource(name: string, statement: string, box: Box, { work }: HeadText): Promise<boolean> {
  const plan = splitLocation(box.src).path;
  const folder = posix.dirname(plan);
  const named = textsOf(namedBy(box), "file").filter((file) => /\.(mdx?|rst|txt)$/.test(file));
  // What lies beside a plan is its specification.
  const written = isAboutText(statement) ? work.documents.filter((path) => !path.startsWith(`${folder}/`)) : [];
  const tests = /test/i.test(name) ? work.checkPaths : [];
  if (named.length + written.length + tests.length === 0) return false;
  return (await work.search(name)).some((path) =>
    path !== plan && (named.some((file) => sameFile(file, path)) || written.includes(path) || tests.includes(path))
  );
}

async function isExcused(
  { problem, text, location }: Unmatched,
  statement: string,
  box: Box,
  head: HeadText,
): Promise<boolean> {
  if (problem === "no-file") return isInOtherFolder(text, head) || hasAlternative(text, statement, head);
  if (problem === "no-symbol") return await isOutsideSource(text, statement, box, head);
  if (problem === "still-there") return false;
  // To run or review something changes no file, and its numbers are results.
  if (looksManual(box.claim)) return true;
  return problem === "unchanged" && await wasAddedEarlier(statement, location!, head);
}

export async function unmatchedIn(box: Box, head: HeadText): Promise<Unmatched[]> {
  const found = new Map<string, Unmatched>();
  for (const statement of box.statements) {
    for (const each of await findUnmatched(statement, head)) {
      if (!await isExcused(each, statement, box, head)) found.set(each.text, each);
    }
  }
  return [...found.values()];
}
