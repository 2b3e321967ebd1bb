import { posix } from "node:path";
import { ofKind } from "../code/syntax/code.ts";
import { listsIn, type Mention, mentionsIn } from "./claim_mentions.ts";
import { definitionOf, type HeadText, wholeWord } from "./head_text.ts";
import type { FunctionIn } from "./marked_code.ts";

/** Something that a claim names, and that the work does not bear out. */
export interface Unmatched {
  problem:
    | "no-file"
    | "no-symbol"
    | "no-number"
    | "no-case"
    | "unchanged"
    | "never-run"
    | "still-there"
    | "not-wired"
    | "ignored"
    | "swallowed"
    | "canned"
    | "unread-option"
    | "uncalled";
  text: string;
  /** Where the thing is, if it is anywhere. */
  location?: string;
}

const BUILT_IN = /^(true|false|null|none|nil|undefined|nan|ok|err|str|int|string|number|bool|boolean|list|dict)$/i;
const SCALES = [1, 10, 100, 1000, 1e6, 60, 3600, 86400, 60e3, 3600e3, 86400e3, 1024, 1024 ** 2, 1024 ** 3];

const pathsNamed = ({ work }: HeadText, name: string): string[] =>
  work.paths.filter((path) => path === name || path.endsWith(`/${name}`));

async function checkFile({ text, role }: Mention, head: HeadText): Promise<Unmatched | undefined> {
  const { work } = head;
  const paths = pathsNamed(head, text);
  const [location] = paths;
  if (role === "removed") return paths.length === 1 ? { problem: "still-there", text, location } : undefined;
  if (location === undefined) {
    // A file that the code reads or writes as it runs need not be in the tree.
    const name = posix.basename(text);
    const isCode = /\.(py|[cm]?[jt]sx?|go|rs|java)$/.test(name) && text.includes("/");
    const isKnown = !isCode && (head.tests.includes(name) || await head.sourceHas(name));
    return isKnown ? undefined : { problem: "no-file", text };
  }
  const changed = [...work.sources, ...work.checks].some(({ path }) => paths.includes(path));
  // Data is named as what the code reads, and a test as what it has to pass.
  const isTarget = role === "target" && !work.checkPaths.includes(location) &&
    /\.(py|[cm]?[jt]sx?|go|rs|java|md)$/.test(text);
  return isTarget && !changed && !work.documents.includes(location)
    ? { problem: "unchanged", text, location }
    : undefined;
}

async function checkSymbol({ text, role, isGuess }: Mention, head: HeadText): Promise<Unmatched | undefined> {
  if (isGuess || BUILT_IN.test(text)) return undefined;
  if (role === "removed") {
    const definition = definitionOf(text);
    const files = [...head.changedSource, ...await head.unchangedWith(text)];
    // Where the work took one definition out, another of that name is something else.
    const count = (texts: (string | undefined)[]): number =>
      texts.filter((each) => each && definition.test(each)).length;
    const tookOneOut = count(head.work.sources.map(({ before }) =>
      before
    )) > count(head.work.sources.map(({ after }) => after));
    const [location] = files.find(([path, each]) => !/\.(md|rst|txt)$/.test(path) && definition.test(each)) ?? [];
    return location === undefined || tookOneOut ? undefined : { problem: "still-there", text, location };
  }
  // Code may spell it in its own style: `dry_run` for `--dry-run`.
  const parts = text.split(/[-_]+|(?<=[a-z])(?=[A-Z])/).filter(Boolean).map((part) => part.replaceAll("$", "\\$"));
  const anyStyle = new RegExp(parts.join("[-_]?"), "i");
  const isThere = anyStyle.test(head.tests) && !isOnlyProbed(text, head) || await head.sourceHas(text, anyStyle) ||
    pathsNamed(head, text).length > 0 || head.work.paths.some((path) => wholeWord(text).test(path));
  return isThere ? undefined : { problem: "no-symbol", text };
}

/** Whether tests have a name only as something that they define, as a copy of the work or a stand-in for it. */
function isOnlyProbed(name: string, head: HeadText): boolean {
  return !/test/i.test(name) && definitionOf(name).test(head.tests);
}

const numbersByHead = new WeakMap<HeadText, { written: number[]; namesStatuses: boolean }>();

/** The numbers in the changed source and the tests, and whether those give HTTP's codes by name. */
function numbersIn(head: HeadText): { written: number[]; namesStatuses: boolean } {
  if (!numbersByHead.has(head)) {
    const all = [...head.changedSource.values(), head.tests].join("\n");
    const digits = new Set(all.replace(/(?<=\d)_(?=\d)/g, "").match(/0x[\da-f]+|\d+(\.\d+)?/gi));
    const namesStatuses = /Status[A-Z:]|HTTPStatus|HttpStatus|status\.HTTP/.test(all);
    numbersByHead.set(head, { written: Array.from(digits, Number), namesStatuses });
  }
  return numbersByHead.get(head)!;
}

async function checkNumber({ text }: Mention, head: HeadText): Promise<Unmatched | undefined> {
  const value = Number(text);
  const { written, namesStatuses } = numbersIn(head);
  if (value >= 100 && value < 600 && namesStatuses) return undefined;
  // A limit may be written from its other side, a percentage as a factor, and an amount in another unit.
  const spellings = [
    value - 1,
    value + 1,
    100 - value,
    100 + value,
    1 - value / 100,
    1 + value / 100,
    ...SCALES.flatMap((scale) => [value * scale, value / scale]),
  ]
    .filter((each) => each > 2 || !Number.isInteger(each));
  if (written.some((number) => spellings.some((each) => Math.abs(each - number) < 1e-9))) return undefined;
  return await head.sourceHas(text) ? undefined : { problem: "no-number", text };
}

/** A short string stands for a case, as `"%d KiB"` does. A sentence is a message. */
function wordsOfCase(text: string): string[] {
  const words = text.toLowerCase().match(/[a-z][\w-]+/g) ?? [];
  return words.length <= 2 ? words : [];
}

/** Of a list such as "CSV and TSV", the members that head lacks, where new code spells out another as a string. */
export async function missingCases(claim: string, head: HeadText): Promise<string[]> {
  const lists = listsIn(claim);
  if (lists.length === 0) return [];
  const spelt = new Set(
    head.parsed.sources.flatMap((program) =>
      ofKind("literal", program.codes).filter((code) => program.isNew(code)).flatMap(({ value }) =>
        wordsOfCase(String(value))
      )
    ),
  );
  const missing: string[] = [];
  for (const list of lists.filter((members) => members.some((member) => spelt.has(member)))) {
    for (const member of list) {
      const word = new RegExp(member.replace(/(?<=.{3})e?s$/, "").replaceAll("-", "[-_ ]?"), "i");
      const isThere = word.test(head.tests) || [...head.changedSource.values()].some((text) => word.test(text));
      if (!isThere && !await head.sourceHas(member)) missing.push(member);
    }
  }
  return missing;
}

const CHECKS = { file: checkFile, symbol: checkSymbol, number: checkNumber };

/** What a claim names that head lacks, that had to change and did not, or that had to go and is still there. */
export async function findUnmatched(claim: string, head: HeadText): Promise<Unmatched[]> {
  const found: Unmatched[] = [];
  for (const mention of mentionsIn(claim).filter(({ role }) => role !== "reference")) {
    const unmatched = await CHECKS[mention.kind](mention, head);
    if (unmatched) found.push(unmatched);
  }
  for (const text of await missingCases(claim, head)) found.push({ problem: "no-case", text });
  return [...new Map(found.map((each) => [each.text.toLowerCase(), each])).values()];
}

/** The functions whose behaviour a claim is about, by name. Several may have one name, and one of them has to run. */
export async function functionsClaimed(claim: string, head: HeadText): Promise<Map<string, FunctionIn[]>> {
  const claimed = new Map<string, FunctionIn[]>();
  for (const { kind, text, role, isGuess } of mentionsIn(claim)) {
    if (kind !== "symbol" || role === "reference" || role === "removed") continue;
    const isCentral = role === "subject" || role === "target";
    const programs = isCentral ? await head.programsWith(text) : head.parsed.sources;
    // An old function that is only named in passing may well be mocked.
    const functions = programs.flatMap((program) =>
      program.functions.filter((code) => code.name === text && (isCentral || (!isGuess && program.isNew(code)))).map((
        code,
      ) => ({ program, code }))
    );
    if (functions.length > 0) claimed.set(text, functions);
  }
  return claimed;
}
