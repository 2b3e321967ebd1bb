// Finds tests that check nothing. An emptied function returns at once; its body stays, so that the file compiles.
import { changedFunctions, namesUsedBy, type ParsedWork } from "./parsed_work.ts";
import type { ProvenItem, Work } from "./work.ts";
import { cites } from "./item_tests.ts";
import type { Program } from "../code/program.ts";
import { type CodeOf, contains, directlyWithin, nameOf, ofKind, within } from "../code/syntax/code.ts";
import { type Breakage, brokenFiles, runBroken } from "./trial.ts";

/** Where emptying every function keeps the code from loading, this many are emptied one at a time. */
const MOST_SINGLY = 12;

/** What came of running an item's proof with the new functions emptied. With none of its fields, there was no need to. */
export interface Emptying {
  item: ProvenItem;
  /** It failed, as it should. */
  noticed?: boolean;
  /** The functions that it passed without. */
  survived?: { name: string; location: string }[];
  /** Why it could not be tried. */
  untried?: string;
}

interface Emptied extends Breakage {
  code: CodeOf<"function">;
}

function emptiable(program: Program): Emptied[] {
  const changed = changedFunctions(program);
  const named = changed.filter(({ name }) => name !== "");
  // An unnamed function around named ones is a module's wrapper, and one inside goes with its owner.
  return changed
    .filter((code) => code.name !== "" || !named.some((other) => contains(code, other) || contains(other, code)))
    .filter((code) => !program.errors.some((offset) => code.from <= offset && offset <= code.parts[0].from))
    .map((code) => ({ program, code, edits: program.grammar.empty(code, program.text) }))
    .filter(({ edits }) => edits.length > 0);
}

/** A test that asserts nothing must not pass for noticing a function that can only be made to abort. */
function worthEmptying(all: Emptied[], used: Set<string>): Emptied[] {
  const quiet = all.filter(({ edits }) => !edits.some(({ aborts }) => aborts));
  const asserts = [...used].some((name) => /assert|expect|unwrap/.test(name));
  return !asserts && quiet.some(({ code }) => used.has(code.name)) ? quiet : all;
}

/** The functions that are an item's, as far as that can be told. Those that its tests name come first. */
function ownOf(all: Emptied[], item: ProvenItem, { items }: Work, parsed: ParsedWork): Emptied[] {
  const claimedBy = (owner: ProvenItem) => {
    const used = namesUsedBy(owner, parsed.tests);
    const cited = all.filter(({ program, code }) => cites(owner, program.path, program.linesOf(code)));
    return [...all.filter(({ code }) => used.has(code.name)), ...cited];
  };
  // A fix that cites no code says nothing, so the item answers for whatever no other item claims.
  const takesTheRest = items.length === 1 || !parsed.sources.some(({ path }) => cites(item, path));
  const taken = new Set(takesTheRest ? items.flatMap(claimedBy) : all);
  return [...new Set([...claimedBy(item), ...all.filter((each) => !taken.has(each))])];
}

/** Whether a test uses a value that a module works out while it loads. */
function usesLoadedValue(parsed: ParsedWork, used: Set<string>): boolean {
  return parsed.sources.flatMap(({ root }) => ofKind("bind", directlyWithin(root)))
    .some(({ parts: [target, value] }) => value.kind !== "function" && used.has(nameOf(target)));
}

/** The functions that may be called while the source or a test file loads, as far as their names tell. */
function runWhileLoading(all: Emptied[], { sources, tests }: ParsedWork): Emptied[] {
  const roots = [...sources, ...tests.map(({ program }) => program)].map(({ root }) => root);
  const groups = ofKind("call", roots.flatMap((root) => within(root)))
    .filter(({ name }) => /^(describe|context|suite)$/.test(name)).flatMap(({ parts }) => ofKind("function", parts));
  const called = new Set(ofKind("call", [...roots, ...groups].flatMap(directlyWithin)).map(nameOf));
  const byName = Map.groupBy(sources.flatMap(({ functions }) => functions), nameOf);
  for (const name of called) {
    const calls = ofKind("call", (name === "" ? [] : byName.get(name) ?? []).flatMap((code) => within(code)));
    for (const call of calls) called.add(call.name);
  }
  return all.filter(({ code }) => called.has(code.name) || /^(__init__|constructor|init)$/.test(code.name));
}

const onTrust = (item: ProvenItem, untried: string): Emptying => ({ item, untried });

function passedWithout(item: ProvenItem, emptied: Emptied[]): Emptying {
  return { item, survived: emptied.map(({ program, code }) => ({ name: code.name, location: program.locate(code) })) };
}

function calledOrAll(emptied: Emptied[], used: Set<string>): Emptied[] {
  const called = emptied.filter(({ code }) => used.has(code.name));
  return called.length > 0 ? called : emptied;
}

/** Named items cannot afford a run for each function, so they share one more, with those left whole that loading needs. */
async function tryWithoutLoading(
  work: Work,
  parsed: ParsedWork,
  item: ProvenItem,
  all: Emptied[],
): Promise<Emptying> {
  const used = namesUsedBy(item, parsed.tests);
  const loading = new Set(runWhileLoading(all, parsed));
  const rest = all.filter((each) => !loading.has(each));
  const result = rest.length > 0 ? await runBroken(work, item, brokenFiles(rest)) : "did-not-load";
  if (result === "killed") return { item, noticed: true };
  const usesLoading = usesLoadedValue(parsed, used) || [...loading].some(({ code }) => used.has(code.name));
  if (result === "survived" && !usesLoading) return passedWithout(item, calledOrAll(rest, used));
  return onTrust(item, "its tests did not run once the functions were emptied");
}

async function tryEmptiedFor(
  work: Work,
  parsed: ParsedWork,
  item: ProvenItem,
  { functions, files }: { functions: Emptied[]; files: Map<string, string> },
): Promise<Emptying> {
  const used = namesUsedBy(item, parsed.tests);
  // Named items share one emptied tree.
  const all = item.isNamed ? functions : worthEmptying(functions, used);
  // In Ruby and PHP a missing method is the usual red, and the receipt already says that their code was not examined.
  if (parsed.sources.length === 0 && parsed.inOtherLanguages.some((path) => /\.(?:rb|php)$/.test(path))) {
    return { item };
  }
  if (all.length === 0 && !item.redWasLoadError) return { item };
  if (all.length === 0) return onTrust(item, "the work changed no function that could be emptied");

  work.progress(`${item.id}: emptying the new functions`);
  const result = await runBroken(work, item, all === functions ? files : brokenFiles(all));
  if (result === "killed") return { item, noticed: true };
  if (item.isNamed) {
    return result === "survived"
      ? passedWithout(item, calledOrAll(all, used))
      : tryWithoutLoading(work, parsed, item, all);
  }
  const own = ownOf(all, item, work, parsed);
  if (own.length === 0) return onTrust(item, "its fix has no function that could be emptied");
  if (result === "survived") return passedWithout(item, own);

  // A function that runs while its module loads cannot be emptied; the others still can.
  const survived: Emptied[] = [];
  for (const one of all.length > 1 ? own.slice(0, MOST_SINGLY) : []) {
    const result = await runBroken(work, item, brokenFiles([one]));
    if (result === "killed") return { item, noticed: true };
    if (result === "survived") survived.push(one);
  }
  const usesTheRest = usesLoadedValue(parsed, used) ||
    own.some((each) => used.has(each.code.name) && !survived.includes(each));
  if (survived.length > 0 && !usesTheRest) return passedWithout(item, survived);
  return onTrust(item, "the code does not load once its functions are emptied");
}

/** Empties the job's functions for each proof that is named, or whose red was only a load error. It then has to fail. */
export async function tryEmptied(work: Work, parsed: ParsedWork): Promise<Emptying[]> {
  const trials: Emptying[] = [];
  const items = work.items.filter(({ redWasLoadError, isNamed }) => redWasLoadError || isNamed);
  const functions = items.length > 0 ? parsed.sources.flatMap(emptiable) : [];
  const files = brokenFiles(functions);
  for (const item of items) trials.push(await tryEmptiedFor(work, parsed, item, { functions, files }));
  return trials;
}
