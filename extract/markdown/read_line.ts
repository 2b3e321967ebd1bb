// micromark decides the block structure, one line at a time. A whole parse grows faster than its input,
// so the text is cut at every line: the blocks that are open are written as one short line, the new line
// is reduced to what can bear on structure, and micromark parses those two. Documents repeat a few dozen
// such pairs, so nearly every answer comes from the cache. A property test compares this with a whole parse.
import { parse, postprocess, preprocess } from "npm:micromark@4.0.3";
import type { Token } from "npm:micromark-util-types@2.0.3";

/** A block quote, or a list item by the columns that its content is indented. */
export type Container = ">" | number;

/** The blocks that are open between two lines. */
export interface State {
  containers: Container[];
  /** A line that would leave the same leaf open: text, a fence, `#` for none, or "" for an empty item. */
  leaf: string;
  answers: Map<string, LineReading>;
}

export type LineType = "blank" | "text" | "heading" | "underline" | "rule" | "fence" | "fenced" | "indented";

export interface LineReading {
  type: LineType;
  /** How many of the open containers go on. */
  kept: number;
  /** The markers of the containers that start here, as column ranges. */
  opened: [start: number, end: number][];
  /** Whether the line belongs to the paragraph or fence before it. */
  continues: boolean;
  /** Where the line's own text starts. */
  column: number;
  next: State;
}

const NO_LEAF = "#";
const EMPTY_ITEM = "";
const TEXT = "a";
const MOST_ANSWERS = 20_000;
const LEAVES: Record<string, LineType> = {
  paragraph: "text",
  atxHeading: "heading",
  setextHeading: "underline",
  thematicBreak: "rule",
  codeFenced: "fence",
  codeIndented: "indented",
};

const parser = parse();
const states = new Map<string, State>();
let answerCount = 0;

function replay({ containers, leaf }: Pick<State, "containers" | "leaf">): string {
  const marker = (width: number): string => width < 3 ? "+" : `${"1".repeat(Math.min(width - 2, 9))}.`;
  return containers.map((open) => open === ">" ? "> " : marker(open).padEnd(Math.min(open, 14))).join("") +
    leaf;
}

function stateOf(containers: Container[], leaf: string): State {
  const key = replay({ containers, leaf });
  if (!states.has(key)) states.set(key, { containers, leaf, answers: new Map() });
  return states.get(key)!;
}

export function startOfDocument(): State {
  return stateOf([], NO_LEAF);
}

const STRUCTURE = /^([ >*+\-\d.)]{0,2000})(`{3,}(?=[^`]*$)|~{3,}|#{1,6}(?= |$)|=+ *$|_[_ ]*$|)(.*)/s;
const MARKERS = /^(?:[ >]|(?:[-+*]|\d{1,9}[.)])(?= ))*/;

/** The line with its words replaced by one letter. */
function skeleton(line: string): string {
  if (line === "") return line;
  if (line[0]! >= "A" && !"_`~".includes(line[0]!)) return TEXT;
  const [, prefix = "", opener = "", rest = ""] = STRUCTURE.exec(line)!;
  if (!/[^ \t]/.test(rest)) return prefix + opener;
  const markers = MARKERS.exec(prefix)![0];
  const start = markers.includes(".") ? markers.replace(/[2-9]/g, "2") : markers;
  return markers !== prefix || !opener ? start + TEXT : `${start}${opener[0] === "#" ? "#" : opener} ${TEXT}`;
}

/** Outside lists and quotes, nothing bears on an open fence but another. */
function isPlainCode(state: State, line: string): boolean {
  return state.containers.length === 0 && isFenceOpen(state) && !line.includes(state.leaf);
}

/** What micromark found on the second of two lines. */
interface Tokens {
  leaf?: Token;
  /** How many containers stand around the first thing that starts on the line, or the leaf that goes on. */
  depth?: number;
  opened: LineReading["opened"];
  added: Container[];
  column: number;
  quotes: number;
  fence: string;
}

function tokensOf(state: State, line: string): Tokens {
  // The parser remembers lazy lines by their number.
  parser.lazy = {};
  const events = postprocess(
    parser.document().write(preprocess()(`${replay(state)}\n${line}\n`, undefined, true)),
  );
  const found: Tokens = { opened: [], added: [], column: 0, quotes: 0, fence: "" };
  let depth = 0;
  for (const [side, token] of events) {
    const { type, start, end } = token;
    const [from, to] = [start.column - 1, end.column - 1];
    if (type === "blockQuote" || type === "listOrdered" || type === "listUnordered") depth += side === "enter" ? 1 : -1;
    if (side === "exit" || start.line > 2 || end.line < 2 || end.line === 2 && to === 0) continue;
    if (type in LEAVES) [found.leaf, found.depth] = [token, found.depth ?? depth];
    if (start.line < 2) continue;
    if (type === "blockQuote" || type === "listItemPrefix") {
      const isQuote = type === "blockQuote";
      found.depth = found.opened.length === 0 ? depth - 1 : found.depth;
      found.opened.push([from, isQuote ? from + 1 : to]);
      found.added.push(isQuote ? ">" : to - found.column + (line[to - 1] === " " ? 0 : 1));
    }
    if (type === "blockQuotePrefix") found.quotes++;
    if (/^(?:blockQuotePrefix|listItemPrefix|listItemIndent)$/.test(type)) found.column = to;
    if (type === "codeFencedFenceSequence") found.fence = line.slice(from, to);
  }
  return found;
}

function ask(state: State, line: string): LineReading {
  if (line === "") return blankLine(state, 0, 0);
  const { leaf, depth: kept = 0, opened, added, column, quotes, fence } = tokensOf(state, line);
  const isBlank = opened.length === 0 && !/[^ >]/.test(line) && line.split(">").length === quotes + 1;
  if (isBlank) return blankLine(state, quotes, column);
  const continues = leaf?.start.line === 1;
  // An unclosed fence owns the markers that end it, so the line is asked about again without it.
  if (continues && opened.length > 0) return ask(withLeafClosed(state), line);
  const type = !leaf ? "blank" : leaf.type === "codeFenced" && !fence ? "fenced" : LEAVES[leaf.type]!;
  const leftOpen: Partial<Record<LineType, string>> = {
    text: TEXT,
    fenced: state.leaf,
    fence: continues ? NO_LEAF : fence,
    blank: added.at(-1) === ">" ? NO_LEAF : EMPTY_ITEM,
  };
  const next = stateOf([...state.containers.slice(0, kept), ...added], leftOpen[type] ?? NO_LEAF);
  return { type, kept, opened, continues, column, next };
}

/** A blank line leaves no token to go by. It ends the quotes that it does not repeat, and an empty item. */
function blankLine({ containers, leaf }: State, quotes: number, column: number): LineReading {
  let seen = 0;
  const unquoted = containers.findIndex((open) => open === ">" && ++seen > quotes);
  const kept = unquoted >= 0 ? unquoted : containers.length - (leaf === EMPTY_ITEM ? 1 : 0);
  const continues = unquoted < 0 && isFenceOpen({ leaf });
  const next = stateOf(containers.slice(0, kept), continues ? leaf : NO_LEAF);
  return { type: continues ? "fenced" : "blank", kept, opened: [], continues, column, next };
}

/** What a line is, given what is open. Tabs among its markers have to be spaces already. */
export function readLine(state: State, line: string): LineReading {
  const question = isPlainCode(state, line) ? TEXT : skeleton(line);
  const known = state.answers.get(question);
  if (known) return known;
  if (++answerCount > MOST_ANSWERS) {
    for (const { answers } of states.values()) answers.clear();
    states.clear();
    answerCount = 0;
  }
  const answer = ask(state, question);
  state.answers.set(question, answer);
  return answer;
}

/** The same containers, with the paragraph in them ended. */
export function withLeafClosed({ containers }: State): State {
  return stateOf(containers, NO_LEAF);
}

export function isFenceOpen({ leaf }: Pick<State, "leaf">): boolean {
  return leaf[0] === "`" || leaf[0] === "~";
}
