// Which tests are an item's. Nothing records that, so it is worked out from its proof and its red.
import { basename, extname } from "node:path";
import type { TestCase } from "../runners/test_report.ts";
import type { ProvenItem, Work } from "./work.ts";
import { citedPath, readingsOf } from "../ledger/citation.ts";
import { languageOf } from "../code/languages/grammars.ts";

/** Of the unchanged check files that only mention a changed function, no more than this are parsed. */
const MOST_GUESSES = 100;

function identifiersIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\p{N}_$]+/gu));
}

function failures({ redReport }: ProvenItem): TestCase[] {
  return redReport.tests.filter(({ status }) => status === "failed");
}

/** Go's `TestFee/large`, pytest's `test_fee[200]` and JUnit's `fee(int)[1]` are written without the ending. */
function writtenNames({ name, parents }: TestCase): string[] {
  return [name, ...[name, ...parents.slice(-1)].map((each) => each.replace(/[/[(].*/s, ""))];
}

/** Whether the proof or its red names a file: by path, as a module or as a class. */
export function namesFile(item: ProvenItem, path: string): boolean {
  const stem = basename(path, extname(path));
  if (item.proof.includes(basename(path))) return true;
  const isModule = /\.(py|java|rs)$/.test(path) && !/^(tests?|lib|mod|main)$/.test(stem);
  if (isModule && identifiersIn(item.proof).has(stem)) return true;
  return failures(item).some(({ file, id }) => file === path || (isModule && identifiersIn(id).has(stem)));
}

const namedBy = new WeakMap<ProvenItem, Set<string>>();

/** Whether one of these tests is named by the proof, or failed at its red. */
export function namesTest(item: ProvenItem, tests: string[]): boolean {
  const named = namedBy.get(item) ?? new Set([...failures(item).flatMap(writtenNames), ...identifiersIn(item.proof)]);
  namedBy.set(item, named);
  return tests.slice(-1).some((test) => named.has(test) || named.has(test.replace(/[/[(].*/s, "")));
}

/** Where a Rust test such as `price::tests::fee` may be written, in a file that the job left alone. */
function rustModules({ items, sources }: Work): string[] {
  const crates = new Set(sources.flatMap(({ path }) => /^(.*\bsrc)\/.*\.rs$/.exec(path)?.[1] ?? []));
  const modules = items.flatMap(failures).flatMap(({ parents }) =>
    parents.map((_, n) => parents.slice(0, n + 1).join("/"))
  );
  const files = [
    "lib.rs",
    "main.rs",
    ...modules.filter((path) => /^[\w/]+$/.test(path)).flatMap((path) => [`${path}.rs`, `${path}/mod.rs`]),
  ];
  return [...crates].flatMap((crate) => [...new Set(files)].map((file) => `${crate}/${file}`));
}

/** The text of the files that the job did not touch and that may hold an item's test. */
export async function oldTestFiles(
  work: Work,
  changedFunctions: string[],
): Promise<Map<string, string>> {
  const { items, sources, checks, checkPaths } = work;
  const changed = new Set([...sources, ...checks].map(({ path }) => path));
  const paths = [...checkPaths, ...rustModules(work)].filter((path) => !changed.has(path) && languageOf(path));
  const named = paths.filter((path) => items.some((item) => namesFile(item, path)));
  const isPlaced = (item: ProvenItem) => {
    const placed = [...named, ...checks.map(({ path }) => path)].filter((path) => namesFile(item, path));
    return placed.length > 0 &&
      failures(item).every(({ file }) => file === undefined || placed.includes(file));
  };
  const files = await work.read(named);
  if (items.every(isPlaced)) return files;

  const failed = items.flatMap(failures).filter(({ loadError }) => !loadError).flatMap(writtenNames)
    .filter(Boolean);
  const isGuess = items.some((item) => !isPlaced(item) && failures(item).every(({ loadError }) => loadError));
  let guesses = 0;
  for (const [path, text] of await work.read(paths.filter((path) => !files.has(path)))) {
    const words = identifiersIn(text);
    const holdsFailure = failed.some((name) => /^\w+$/.test(name) ? words.has(name) : text.includes(name));
    const callsChange = isGuess && changedFunctions.some((name) => words.has(name));
    if (holdsFailure || (callsChange && ++guesses <= MOST_GUESSES)) files.set(path, text);
  }
  return files;
}

/** Whether an item's fix cites a file or, given lines, any of them. Lines may have moved since its green. */
export function cites({ fix }: ProvenItem, path: string, lines?: [first: number, last: number]): boolean {
  return fix.some((citation) => {
    const cited = readingsOf(citation)[0].lines;
    return citedPath(citation) === path && (!lines || !cited || (cited.from <= lines[1] && lines[0] <= cited.to));
  });
}
