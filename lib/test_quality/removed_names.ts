import { basename, dirname, extname } from "node:path";
import type { Program } from "../code/program.ts";
import { nameOf, within } from "../code/syntax/code.ts";
import type { WrittenTest } from "./tests_in.ts";

const DECLARED = /\b(?:class|struct|enum|trait|interface|type|export (?:const|let))\s+(\w+)|^([A-Z][A-Z\d_]+) ?=/gm;

function declaredIn({ functions, text }: Program): string[] {
  return [...functions.map(nameOf), ...Array.from(text.matchAll(DECLARED), (match) => match[1] ?? match[2]!)];
}

/** `price` for `price.py`, `price/index.js`, `test_price.py` and `PriceTest.java`. */
function subjectOf(path: string): string {
  const stem = basename(path, extname(path)).replace(/^test_?|[._-]?(tests?|spec)$/gi, "");
  return (/^(index|mod|__init__|)$/.test(stem) ? basename(dirname(path)) : stem).toLowerCase();
}

/** Gives a function that says whether what a test lost was about a function, type or file that the source lost. */
export function removedNames(
  before: readonly Program[],
  after: readonly Program[],
): (test: WrittenTest, now?: WrittenTest) => boolean {
  const kept = new Set(after.flatMap(declaredIn));
  const names = new Set(before.flatMap(declaredIn).filter((name) => name !== "" && !kept.has(name)));
  const remaining = new Set(after.filter(({ text }) => text !== "").map(({ path }) => subjectOf(path)));
  const files = new Set(after.map(({ path }) => subjectOf(path)).filter((subject) => !remaining.has(subject)));
  return (test, now) => {
    const stillUsed = new Set(now ? within(now.code).map(nameOf) : []);
    const used = [...test.parents, ...within(test.code).map(nameOf)];
    return (!now && files.has(subjectOf(test.program.path))) ||
      used.some((name) => names.has(name) && !stillUsed.has(name));
  };
}
