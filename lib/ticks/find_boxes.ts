// This folder finds the boxes that a branch ticks in its plans, and checks each one against the code and tests.
import { findRequirements } from "../../extract/find_requirements.ts";
import { assignIds, wordingOf } from "../../extract/ids.ts";
import { MarkdownError } from "../../extract/markdown/document.ts";
import { pathOf, type Requirement } from "../../extract/requirement.ts";
import { mentionsIn } from "../evidence/claim_mentions.ts";
import type { ChangedFile } from "../fitted/work.ts";
import { LIMITS } from "../limits.ts";
import { surplus } from "../surplus.ts";

export interface Box {
  id: string;
  /** The id as its author wrote it. */
  ownId?: string;
  claim: string;
  /** The claim, and each of the entries below it that spell it out. */
  statements: string[];
  /** `path:line`. */
  src: string;
}

export interface Boxes {
  ticked: Box[];
  /** Those that stay open in the same plans. */
  open: Box[];
  /** The plans that could not be read, as `path:line` with the cause. */
  unread: { location: string; reason: string }[];
}

/** How much of their words two boxes share where one is the other reworded. An id in common says most of that. */
const ALIKE = { withId: 0.4, without: 0.7 };

function tasksIn(path: string, text = ""): Requirement[] {
  return findRequirements(text, path).rows.filter(({ kind }) => kind === "task");
}

const isTicked = ({ doc_says_done }: Requirement): boolean => doc_says_done === true;
const keyOf = ({ claim }: Requirement): string => wordingOf(claim);

interface Wording {
  ownId?: string;
  words: Set<string>;
  symbols: string[];
}

function wordsIn(row: Requirement): Wording {
  const symbols = mentionsIn(row.claim).filter(({ kind, isGuess }) => kind === "symbol" && !isGuess);
  return {
    ownId: row.own_id,
    words: new Set(keyOf(row).match(/[\p{L}\p{N}]+/gu)),
    symbols: symbols.map(({ text }) => text),
  };
}

/** A plan that is written over keeps its ids and its turns of phrase, and names other code. */
function isRewording(old: Wording, now: Wording): boolean {
  const shared = [...old.words].filter((word) => now.words.has(word)).length;
  const least = old.ownId !== undefined && old.ownId === now.ownId ? ALIKE.withId : ALIKE.without;
  return shared / (old.words.size + now.words.size - shared) >= least &&
    (old.symbols.length === 0 || now.symbols.length === 0 ||
      old.symbols.some((symbol) => now.symbols.includes(symbol)));
}

/** Past this many pairs, boxes are matched by their exact words alone. */
const MOST_COMPARED = 250_000;

/** The boxes that are ticked `now` and were not `before`, in any file and in these or like words. */
function newlyTicked(before: Requirement[], now: Requirement[]): Requirement[] {
  let [gone, come] = [before.filter(isTicked), now.filter(isTicked)];
  // Twins are told apart by their place and id where they can be.
  for (const key of [(row: Requirement) => `${pathOf(row)} ${row.own_id} ${row.section} ${keyOf(row)}`, keyOf]) {
    [gone, come] = [surplus(gone, come, key), surplus(come, gone, key)];
  }
  if (gone.length * come.length > MOST_COMPARED) return come;
  const wasOpen = new Set(before.filter((row) => !isTicked(row)).map(keyOf));
  const unmatched = gone.map(wordsIn);
  return come.filter((row) => {
    const wording = wordsIn(row);
    const at = wasOpen.has(keyOf(row)) ? -1 : unmatched.findIndex((old) => isRewording(old, wording));
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

function boxOf({ id, own_id: ownId, claim, body = "", src }: Requirement): Box {
  const entries = body.split(/(?:^| )- /).filter((entry) =>
    entry.trim() !== "" && !/^[\W_]*Requirements?\b/.test(entry)
  );
  return { id, ownId, claim, statements: [claim, ...entries], src };
}

/** `plans` are the changed documents, deleted ones among them. A box that arrives ticked in a new plan counts too. */
export function findBoxes(plans: readonly ChangedFile[]): Boxes {
  const versions: Record<"before" | "now", Requirement[]>[] = [];
  const unread: Boxes["unread"] = [];
  for (const { path, before, after } of plans) {
    if (Math.max(before?.length ?? 0, after.length) > LIMITS.markdownBytes) {
      unread.push({ location: path, reason: "it is too long" });
      continue;
    }
    try {
      versions.push({ before: tasksIn(path, before), now: tasksIn(path, after) });
    } catch (error) {
      if (!(error instanceof MarkdownError)) throw error;
      unread.push({ location: `${path}:${error.line}`, reason: error.message });
    }
  }
  const now = versions.flatMap(({ now }) => now);
  const ticked = newlyTicked(versions.flatMap(({ before }) => before), now);
  const withTicks = new Set(ticked.map(pathOf));
  const rows = now.filter((row) => withTicks.has(pathOf(row)));
  assignIds(rows);
  return { ticked: ticked.map(boxOf), open: rows.filter((row) => !isTicked(row)).map(boxOf), unread };
}
