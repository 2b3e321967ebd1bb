// What a heading or a label says about the text under it.
import { LETTERS } from "./letters.ts";
import { plainText } from "./markdown/inline.ts";
import { memoised } from "./memo.ts";
import { anyOf } from "./patterns.ts";

export type Topic =
  /** What will not be done. */
  | "non-goals"
  | "history"
  | "example"
  /** Explanation, where only an explicit keyword, box or id is a requirement. */
  | "background"
  /** Background in which even goals are those of a user, not of the work. */
  | "personas"
  /** Refers to items that are stated elsewhere. */
  | "index"
  | "criteria"
  | "goals"
  | "constants"
  | "plan";

const FILLER = /^the | (?:statement|analysis|assessment|considered)$/g;

/** What a title is about, up to a colon: "The problem statement and risks" is about `problem` and `risks`. */
function partsOf(bare: string): string[] {
  return bare.replace(/:.*/, "").split(/ ?[,&/] ?| and /).map((part) => part.replace(FILLER, ""));
}

/** Matches a text that is one of these and nothing else. */
function wholly(...patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${anyOf(...patterns).source})$`);
}

const BACKGROUND = wholly(
  /problems?|background|root causes?|motivation|rationale/,
  /prior art|references?|faq|glossary|key entities|assumptions|future(?: \w+)?/,
  /alternatives?|considered options|drawbacks|pros|cons/,
);
/** Summaries, risks and verdicts. Their lists ask for nothing, but a "must" in them does. */
const ASIDE = wholly(
  /(?:completion )?notes?(?: list)?|status|impact|conclusions?|deferred.*|(?:additional )?context|overview|(?:executive |problem )?summary/,
  /(?:\S+ ){0,2}(?:risks?|benefits|strengths|trade ?offs|comparison|limitations)|competit.*|positive.*/,
  /environment|describe (?:the bug|alternatives.*)|what\b.* (?:well|happened)|(?:actual|observed|current|existing|related)\b.*/,
);
/** Background, overview, risks and non-goals in other languages. Those in Latin letters share their stems. */
const ASIDE_ABROAD = anyOf(
  /(?:背景|(?<![功機]能)概[述要览]|风险|非目标|対象外|배경|개요)$/,
  /^(?:introdu|[ck]ontext|hintergrund|r[eé]sum|r[eé]f[eé]r)[a-zà-ÿ]*$|\bproblema$|^f[ueo]+ra d/,
);

const isAsidePart = (part: string): boolean => BACKGROUND.test(part) || ASIDE.test(part);

/** A title is background when it is such a word, not when it starts with one, as "Background jobs" does. */
function isBackground(bare: string): boolean {
  const parts = partsOf(bare);
  return parts.some((part) => BACKGROUND.test(part)) && parts.every(isAsidePart);
}

/** The word for a fix, in a heading or as the label of a paragraph. */
export const FIX =
  /(?:\w+ )?(?:fix(?:es)?|recommendations?|suggestions?|solu[tcç]\S{2,4}|remediation)(?: applied)?|[\u4e00-\u9fff]{0,2}建议|修[复正]案?/;

/**
 * The first match decides. A topic that hides text needs the whole title, so "Order history" stays live.
 *
 * Non-goals, history, example and index hide ids. Taking a word out of those would show a frozen job a new task.
 */
const TOPICS: [Topic | undefined, Pick<RegExp, "test">][] = [
  // The rest of such a title names a feature, whatever words it uses.
  [undefined, /^(?:requirement|scenario|user story|epic|feature|task)(?: [\d.]+\b|:)/],
  [
    "non-goals",
    anyOf(
      /^(?:explicit(?:ly)? |mvp )?(?:(?:non|anti) ?(?:goals?|objectives?|requirements?)|(?:out of|not in) scope)\b/,
      /^(?:won'?t (?:have|do)|not (?:doing|included|planned)|what (?:we're|we are|(?:this )?is) not)\b/,
      /^(?:exclusions|excluded)$/,
    ),
  ],
  [
    "history",
    anyOf(
      /^(?:(?:revision|version|change|document|release|amendment|edit|implementation) (?:history|log))$/,
      /^(?:history|changelog|revisions|release notes)$/,
      /^(?:previous|earlier|old|past) (?:versions?|behaviou?r|rules)$/,
    ),
  ],
  [
    "example",
    anyOf(
      /^(?:(?:usage|code|worked|bad|good|counter|more|full|complete|for) ?)?examples?(?: \d+\w?)?(?:$|:)/,
      /^examples? (?:of|usage|output|input|session|requests?|responses?|run)\b/,
      /^anti ?patterns?$/,
    ),
  ],
  ["personas", /^(?:\w+ )?personas?(?:$|:| \d)|^target (?:users|audience)$/],
  [
    "index",
    anyOf(
      /\b(?:traceability|execution order|parallel (?:opportunities|execution)|coverage (?:matrix|map))\b/,
      /^(?:(?:task|phase|story) )?dependenc(?:y|ies)(?: graph)?$|^(?:table of )?contents$/,
    ),
  ],
  [
    "criteria",
    anyOf(
      /\b(?:acceptance|success) criteri|\bcriteria$|^acceptance(?: \w+)?$|^done when$/,
      /\b(?:definition of done|(?:verification|exit) gates?|success metrics)\b/,
    ),
  ],
  [
    "background",
    anyOf(
      /^why\b|^(?:open|unresolved) questions|^examples?\b|\bexamples?$|\bto reproduce$/,
      // Spec Kit's template leaves its advice to the writer in the specification.
      /^(?:quick guidelines|section requirements)$/,
    ),
  ],
  ["background", { test: isBackground }],
  ["constants", /\b(?:constants|thresholds)$|^ratified\b/],
  [
    "goals",
    anyOf(
      /\b(?:goals?|objectives?|requirements|constraints|invariants|guarantees|deliverables)(?:$|:| (?:and|[&—–]) )/,
      /\b(?:next steps|action items|to ?dos?|checklist|features|capabilities)$/,
      /\bexpected behaviou?rs?$|^(?:(?:in )?scope|(?:business )?rules|decision|what changes)$/,
    ),
  ],
  [
    "plan",
    anyOf(
      /^(?:phase|milestone) \w{1,3}\b|^[mq]\d{1,2}\b|^actions$/,
      /\b(?:plan|roadmap|tasks|proposed changes|principles|guidelines)$/,
    ),
  ],
];

const wordsOfTitle = memoised((title) => plainText(title.slice(0, 200)).toLowerCase());
const NO_LETTERS_AT_ENDS = new RegExp(`^[^${LETTERS}]+|[^${LETTERS}]+$`, "g");

/** A title less its number, emoji, markup and trailing remark. */
export const bareTitle: (title: string) => string = memoised((title) => {
  return wordsOfTitle(title).replace(/:\w+:|\([^()]*\)|\{#[^}]*\}/g, "").replaceAll(
    "’",
    "'",
  )
    .replace(/^(?:[^a-z]|appendix \w\b|[ivx]+\.|[a-z]\.)+|[^a-z\d]+$/g, "").replace(/[\s‑-]+/g, " ");
});

export const topicOf: (title: string) => Topic | undefined = memoised((title) => {
  const bare = bareTitle(title);
  return TOPICS.find(([, pattern]) => pattern.test(bare))?.[0];
});

const ANSWER_TITLE = new RegExp(`^(?:${FIX.source}|proposal|expected(?: \\w+)?)(?:$|:)`);

/** Whether a title sets what is under it aside, brings it back to what is asked for, or (undefined) does neither. */
export const setsAside: (title: string) => boolean | undefined = memoised((title) => {
  const topic = topicOf(title);
  if (topic) return topic !== "criteria" && topic !== "goals" && topic !== "constants" && topic !== "plan";
  const words = inAnyScript(title);
  if (partsOf(bareTitle(title)).every(isAsidePart) || ASIDE_ABROAD.test(words)) return true;
  return ANSWER_TITLE.test(words) ? false : undefined;
});

/** Whether a title announces the answer to a problem: a fix, a proposal, or what is expected. */
export function isAnswer(title: string): boolean {
  return ANSWER_TITLE.test(inAnyScript(title));
}

/** As `bareTitle`, but with the letters of every script kept. */
function inAnyScript(title: string): string {
  return wordsOfTitle(title).replace(/[(（].*/, "").replace(NO_LETTERS_AT_ENDS, "");
}

/** Whether text under this topic is no longer, or never was, asked for. */
export function isVoid(topic: Topic | undefined): boolean {
  return topic === "non-goals" || topic === "history" || topic === "example";
}

/** The label that a paragraph is or opens with: `**Non-goals**`, `Example: …`. */
export function labelOf(text: string): string | undefined {
  const [, beforeColon, bold] = /^([^:：\n.`]{2,50})(?::[*_]*(?:\s|$)|：)|^\*\*([^*\n]{2,50})\*\*$/.exec(text) ??
    [];
  return beforeColon ?? bold;
}
