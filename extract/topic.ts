// What a heading or a label says about the text under it.
import { LETTERS } from "./letters.ts";
import { plainText } from "./markdown/inline.ts";
import { memoised } from "./memo.ts";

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

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/** What a title is made of, up to a colon: "The problem and risks" has two parts. */
function partsOf(bare: string): string[] {
  if (!/[:,&/]|\b(?:and|the) /.test(bare)) return [bare];
  return bare.replace(/:.*/, "").split(/ ?[,&/] ?| and /).map((part) => part.replace(/^the /, ""));
}

/** Matches a text that is one of these and nothing else. */
function wholly(...patterns: RegExp[]): RegExp {
  return new RegExp(`^(?:${anyOf(...patterns).source})$`);
}

const BACKGROUND = wholly(
  /(?:problems?|background|root causes?)(?: statement| summary| description| analysis)?/,
  /motivation|rationale|why|current (?:state|situation|behaviou?r)/,
  /prior art|related work|references?|see also|further reading|faq|licen[cs]e|acknowledge?ments/,
  /glossary|terminology|definitions|key entities|assumptions|pain points|future(?: \w+)?/,
  /(?:open )?questions|alternatives?(?: approaches| designs| solutions)?(?: considered)?|considered options|drawbacks|pros|cons/,
);
/** Summaries, risks and verdicts. Their lists ask for nothing, but a "must" in them does. */
const ASIDE = wholly(
  /introduction|notes?|status|impact|conclusions?|verdict|done|completed|completion notes.*|deferred.*/,
  /(?:project |product |executive |additional )?(?:context|overview|summary)/,
  /(?:\S+ ){0,2}(?:risks?(?: analysis| assessment)?|benefits|strengths|trade ?offs|comparison|limitations)/,
  /competit.*|positive.*|(?:what|things)\b.* (?:good|well|right)/,
  /environment|what happened|describe (?:the bug|alternatives.*)|(?:actual|observed|current|existing|related)\b.*/,
);
/** Background, overview, problem, risks, references, glossary, examples and non-goals, in other languages. */
const ASIDE_ABROAD = anyOf(
  /(?:背景|原因|目标用户|(?<!功能|機能)概[述要览]|简介|现状|現状|风险|リスク|参考(?:资料|資料|文献)?|术语|用語|示例|总结|目录|目次|履歴|非目标|不做|対象外|배경|개요|참고)$/,
  /^(?:introdu|context|kontext|anteceden|hintergrund|resum|résum|visão geral|ries[gk]|ris[cqi]|r[eé]f[eé]r|glos|e[jx]empl)[a-zà-ÿ]*$/,
  /^(?:введение|обзор|риски)$|\bproblema$|^f(?:ue|o)ra d\w+ (?:alcance|escopo)/,
);

const isAsidePart = (part: string): boolean => BACKGROUND.test(part) || ASIDE.test(part);

/** A title is background when it is such a word, not when it starts with one, as "Background jobs" does. */
function isBackground(bare: string): boolean {
  const parts = partsOf(bare);
  return parts.some((part) => BACKGROUND.test(part)) && parts.every(isAsidePart);
}

/** The word for a fix, in a heading or as the label of a paragraph. */
export const FIX =
  /(?:\w+ )?(?:fix(?:es)?|recommendations?|suggestions?|solutions?|remediation)(?: applied)?|(?:修复|修改|改进)?建议|修复|修正案?|対策|soluci[oó]n|solução/;

/** The first match decides. A topic that hides text needs the whole title, so "Order history" stays live. */
const TOPICS: [Topic | undefined, Pick<RegExp, "test">][] = [
  // The rest of such a title names a feature, whatever words it uses.
  [undefined, /^(?:requirement|scenario|user story|epic|feature|task)(?: [\d.]+\b|:)/],
  ["goals", /^(?:goals?|(?:in )?scope) ?(?:and|&|\/|vs\.?) ?(?:non ?goals?|out of scope)$/],
  [
    "non-goals",
    anyOf(
      /^(?:explicit(?:ly)? |mvp )?(?:(?:non|anti) ?(?:goals?|objectives?|requirements?)|(?:out of|not in) scope)\b/,
      /^(?:won'?t (?:have|do)|not (?:doing|included|planned)|what (?:we're|we are|this is|is) not)\b/,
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
      /\b(?:acceptance|success|exit) criteri|\bcriteria$|^(?:acceptance|done when|measurable outcomes|key results)$/,
      /\b(?:definition of done|acceptance (?:conditions|tests?|scenarios|checks)|(?:verification|exit|release) gates?|success metrics)\b/,
    ),
  ],
  [
    "background",
    anyOf(
      /^why\b|^(?:open|unresolved) questions/,
      /^examples?\b|\bexamples?$|\bto reproduce$|^repro(?:duction)?(?: steps)?$/,
      // Spec Kit's template leaves its advice to the writer in the specification.
      /^(?:quick guidelines|section requirements|for ai generation)$/,
    ),
  ],
  ["background", { test: isBackground }],
  ["constants", /\b(?:constants|thresholds)$|^ratified\b/],
  [
    "goals",
    anyOf(
      /\b(?:goals?|objectives?|requirements|constraints|invariants|guarantees|deliverables)(?:$|:| (?:for|of|and|&|—|–) )/,
      /\b(?:next steps|action items|to ?dos?|checklist|(?:must|should) haves?|business rules|features|capabilities)$/,
      /\b(?:expected|desired|required|proposed) behaviou?rs?$|^accessibility$/,
      /^(?:in scope|(?:mvp )?scope|rules|decision|nfrs?|(?:non ?)?functional|what changes)$/,
    ),
  ],
  [
    "plan",
    anyOf(
      /^(?:phase|milestone|sprint|stage|week) \w{1,3}\b|^[mq]\d{1,2}\b|\b(?:planned|backlog|up next|upcoming)\b|^actions$/,
      /\b(?:plan|roadmap|tasks|milestones|work items|implementation steps|proposed changes|principles|guidelines)$/,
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
