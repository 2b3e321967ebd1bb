import { broken, type CheckOutcome, type Support } from "./check.ts";
import { readFrontMatter } from "./front_matter.ts";
import type { Capsule, Clause } from "./load.ts";
import { type CheckedPage, frontMatterOf, type OpenPage } from "./page.ts";

export interface Judgement {
  clause: Clause;
  page: CheckedPage | undefined;
  /** None where the file is missing and an `exists` check says so. */
  outcome: CheckOutcome | undefined;
}

/** A host that cannot parse the front matter applies none of it. */
function unreadableFrontMatter(page: CheckedPage): CheckOutcome | undefined {
  const block = frontMatterOf(page)?.block;
  const problem = block && readFrontMatter(block.text).problem;
  return problem &&
    broken({ message: `the front matter is not valid YAML: ${problem.message}`, line: block.line + problem.offset });
}

export async function judgeClause({ check, written }: Clause, page: CheckedPage | undefined): Promise<CheckOutcome> {
  if (!page) return broken({ message: "the file does not exist" });
  return "in" in written && written.in === "frontmatter" && unreadableFrontMatter(page) || await check.judge(page);
}

export function holds(outcome: CheckOutcome): outcome is Extract<CheckOutcome, { support: unknown }> {
  return "support" in outcome;
}

/** Runs every check of a capsule, with `standIns` in place of some of its files. */
export async function judgeCapsule(
  { clauses, files }: Capsule,
  open: OpenPage,
  standIns: Map<string, string | undefined> = new Map(),
): Promise<Judgement[]> {
  const watched = new Set(clauses.filter(({ kind }) => kind === "exists").map(({ file }) => file));
  const judgements: Judgement[] = [];
  for (const clause of clauses) {
    const { file, kind } = clause;
    const page = open((standIns.has(file) ? standIns : files).get(file));
    const isSilent = !page && kind !== "exists" && watched.has(file);
    judgements.push({ clause, page, outcome: isSilent ? undefined : await judgeClause(clause, page) });
  }
  return judgements;
}

export function failures(judgements: Judgement[]): Judgement[] {
  return judgements.filter(({ outcome }) => outcome && !holds(outcome));
}

/** All the text that makes some check hold. */
export function supportIn(judgements: Judgement[]): Support[] {
  return judgements.flatMap(({ outcome }) => outcome && holds(outcome) ? outcome.support : []);
}
