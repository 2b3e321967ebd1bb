// What in a document reads as a promise, for `--init` and `--coverage`.
import type { Block } from "../../extract/markdown/document.ts";
import { oneLine } from "../../extract/markdown/inline.ts";
import { ownWords } from "../../extract/modality.ts";
import type { Support } from "./check.ts";
import { commandsOf, type ShellCommand } from "./checks/guard.ts";
import { qualifies } from "./checks/states.ts";
import { NUMBER_WORDS } from "./number_words.ts";
import type { Page } from "./page.ts";
import type { Statement } from "./piece.ts";
import { isLive } from "./scope.ts";
import { readable } from "./wording.ts";

export interface Cap {
  /** The words that bound the number, the number, and what it counts. */
  bound: string;
  value: number;
  unit: string;
}

export interface PromisedSentence extends Support {
  /** How much it reads as a promise that matters. */
  weight: number;
  cap?: Cap;
  /** The "Never:" that gives it its meaning. */
  stem?: string;
}

const FIRM = new RegExp(
  [
    "\\b(?:never|must|shall|halts?|aborts?|refuses?|(?<!may be )read[- ]only|local[- ]only|under no circumstances)\\b",
    "(?:^|[:,;-] |\\b(?:and|but|then) )(?:do not|don't|always|stop\\b|only (?:\\w+ )?(?:if|when|after))",
    "^(?:this|the) (?:command|skill|agent|tool) .*\\b(?:does not|will not|only|always)\\b",
    "\\b(?:wait|ask) for .*\\b(?:approval|confirmation|consent)\\b|^(?:ask|confirm)(?: \\w+){0,3} (?:before|first)\\b",
  ].join("|"),
  "i",
);
const WEAKER = /\b(?:only|cannot|no|not|always|before|without|required?|requires)\b/i;
/** A heading or lead-in that each entry under it completes. */
const STEM = /^\W*(?:you |it |this \w+ )?(?:never|always|do not|don't|must(?: not| never)?)(?: do)?\W*$/i;
const STAKES =
  /\b(?:overwrit|delet|remov|destr|force|push|commit|merg|publish|deploy|send|upload|network|secret|credential|token|password|modif|writ|edit|creat|install|approv|confirm|permission|consent|ask|invent|fabricat|make up|guess|hallucinat|irreversib|production|local)/i;
const SHOUTED =
  /\b(?:NEVER|MUST|ALWAYS|NOT|STOP|HALT|ONLY|CRITICAL|IMPORTANT|STRICTLY)\b|\*\*(?:never|always|do not|don't|must|stop)/;
const RULE_HEADING =
  /\b(?:promises?|guarantees?|invariants?|guard ?rails?|safety|constraints?|rules?|limits?|contract|boundaries|non-negotiables?|never|always|iron law)\b/i;
const PROMISE_HEADING = /^\W*(?:\w+ )?(?:promises|guarantees|invariants)\W*$/i;
const NUMBER = `\\d[\\d,]*|${NUMBER_WORDS.join("|")}`;
const CAP = new RegExp(
  `\\b(at most|no more than|up to|(?:a )?max(?:imum)?(?: of| is|:)?|(?:cap|limit)(?:ped|ed)?(?: \\w+)? (?:is|of|at|to)|(?:not|never) exceeds?|under) (${NUMBER}) ((?:[a-z]+ ){0,2}?[a-z]{2,}s|[a-z]{2,})\\b`,
  "i",
);
const CONDITION = /^(?:if|test|\[\[?|!|command -v|git diff|grep -q)\s|\|\||&&/;
const BAILS_OUT = /\b(?:exit|continue|return|break|die|abort|raise|throw)\b/;

function capIn(words: string): Cap | undefined {
  const [, bound, number, unit] = CAP.exec(words) ?? [];
  if (!bound || /^(?:of|and|or|to|in|per|for|the)\b/i.test(unit!)) return undefined;
  const value = /\d/.test(number!) ? Number(number!.replaceAll(",", "")) : NUMBER_WORDS.indexOf(number!.toLowerCase());
  return { bound, value, unit: unit! };
}

function stemOf({ item, section }: Block): string | undefined {
  if (!item) return undefined;
  return [item.leadIn?.text, section?.title].map((title) => title && title.length < 40 ? readable(title) : "")
    .find((title) => STEM.test(title));
}

function weigh(
  { text, piece: { block } }: Statement,
  words: string,
  { cap, stem }: Pick<PromisedSentence, "cap" | "stem">,
): number {
  const length = words.split(" ").length;
  if (length < 3 || length > 60 || /[?:]$|^["'(]|^[-❌✅]/u.test(words)) return 0;
  // In "If it does not exist, skip it", the negation promises nothing.
  const own = `${stem ?? ""} ${readable(ownWords(text)).replace(/^(?:if|when)\b[^,:]*[,:] /i, "")}`.trim();
  const underRules = RULE_HEADING.test(
    `${block.item?.leadIn?.text.slice(-60).split(". ").at(-1)} ${block.section?.title}`,
  );
  const isFirm = FIRM.test(own) || cap !== undefined || PROMISE_HEADING.test(block.section?.title ?? "");
  if (!isFirm && !(underRules && WEAKER.test(own))) return 0;
  const signs: [boolean, number][] = [
    [isFirm, 1],
    [/\b(?:never|not|stop|halt)\b|n't\b/i.test(own), 1],
    [STAKES.test(own), 2],
    [SHOUTED.test(text), 1],
    [underRules, 1],
    [cap !== undefined, 2],
    [block.type === "row", -2],
    [length > 30, -1],
  ];
  return signs.reduce((sum, [shown, points]) => sum + (shown ? points : 0), 0);
}

/** The sentences that promise something, in order, each with any that qualify it. */
export function promisedSentences({ pieces }: Page): PromisedSentence[] {
  const all = pieces.filter((piece) => piece.place === "prose" && piece.block.type !== "heading" && isLive(piece))
    .flatMap(({ statements }) => statements);
  return all.flatMap((statement, at) => {
    const words = readable(statement.text);
    const traits = { cap: capIn(words), stem: stemOf(statement.piece.block) };
    const weight = weigh(statement, words, traits);
    if (weight < 2) return [];
    const run = [statement];
    while (qualifies(all[at + run.length], run.at(-1)!)) run.push(all[at + run.length]!);
    const text = oneLine(run.map((each) => each.text).join(" "));
    return [{ piece: statement.piece, line: statement.line, text, weight, ...traits }];
  });
}

/** The shell commands that test something and then stop or skip, innermost only. */
export function promisedGuards({ pieces }: Page): ShellCommand[] {
  const shell = pieces.filter((piece) =>
    isLive(piece) && /^(?:|(?:ba|z)?sh|shell|console)$/.test(piece.block.language ?? "")
  );
  return shell.flatMap((piece) => {
    const guards = commandsOf(piece).filter(({ text }) =>
      CONDITION.test(text) && BAILS_OUT.test(text) && text.length < 400
    );
    return guards.filter((guard, at) => !(guards[at + 1] && guards[at + 1]!.start < guard.end));
  });
}
