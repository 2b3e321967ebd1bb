// What a heading or a label says about the text under it.
import { plainText } from "./markdown/inline.ts";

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

/** The first match decides. A topic that voids text needs the whole title, so "Order history" stays live. */
const TOPICS: [Topic | undefined, RegExp][] = [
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
  [
    "personas",
    /^(?:(?:user|target|key|primary|secondary) )?personas?(?:$|:| \d)|^target (?:users|audience)$/,
  ],
  [
    "index",
    anyOf(
      /\b(?:traceability|execution order|parallel (?:opportunities|execution)|coverage (?:matrix|map))\b/,
      /^(?:(?:task|phase|story) )?dependenc(?:y|ies)(?: graph)?$/,
      /^(?:table of )?contents$/,
    ),
  ],
  [
    "criteria",
    anyOf(
      /\b(?:acceptance|success|exit|launch|release|completion|done|readiness|graduation|verification) criteri/,
      /\b(?:definition of done|acceptance (?:conditions|tests?|scenarios|checks)|(?:verification|exit) gates?|success metrics)\b/,
      /^(?:acceptance|done when|measurable outcomes|key results|release gates?)$|\bcriteria$/,
    ),
  ],
  [
    "background",
    anyOf(
      /^(?:the )?(?:problems?|background|motivation|why|rationale|current (?:state|situation|behaviou?r)|root causes?)\b/,
      /^(?:prior art|related work|references?|see also|further reading|faq|licen[cs]e|acknowledge?ments)\b/,
      /^(?:glossary|terminology|definitions|key entities|drawbacks|pros|cons|future|assumptions)\b/,
      // Spec Kit's template leaves its advice to the writer in the specification.
      /^(?:quick guidelines|section requirements|for ai generation)$/,
      /\b(?:questions|alternatives?|considered options|pain points)\b|^examples?\b|\bexamples?$/,
    ),
  ],
  ["constants", /\b(?:constants|thresholds)$|^ratified\b/],
  [
    "goals",
    anyOf(
      /\b(?:goals?|objectives?|requirements|constraints|invariants|guarantees|deliverables)(?:$|:| (?:for|of|and|&|—|–) )/,
      /\b(?:next steps|action items|to ?dos?|checklist|(?:must|should) haves?|business rules|features|capabilities)$/,
      /\b(?:expected|desired|required|proposed|responsive) behaviou?rs?$|^(?:accessibility|quality attributes)$/,
      /^(?:in scope|(?:mvp )?scope|rules|decision|nfrs?|(?:non ?)?functional|what changes)$/,
    ),
  ],
  [
    "plan",
    anyOf(
      /^(?:phase|milestone|sprint|stage|week|workstream) \w{1,3}\b|^[mq]\d{1,2}\b/,
      /\b(?:planned|backlog|up next|upcoming)\b|^actions$/,
      /\b(?:plan|roadmap|tasks|milestones|work items|implementation steps|proposed changes|principles|guidelines)$/,
    ),
  ],
];

/** A title less its number, emoji, markup and trailing remark. */
export function bareTitle(title: string): string {
  return plainText(title.slice(0, 200)).toLowerCase().replace(/:\w+:|\([^()]*\)|\{#[^}]*\}/g, "").replaceAll(
    "’",
    "'",
  )
    .replace(/^(?:[^a-z]|appendix \w\b|[ivx]+\.|[a-z]\.)+|[^a-z\d]+$/g, "").replace(/[\s‑-]+/g, " ");
}

export function topicOf(title: string): Topic | undefined {
  const bare = bareTitle(title);
  return TOPICS.find(([, pattern]) => pattern.test(bare))?.[0];
}

/** Whether text under this topic is no longer, or never was, asked for. */
export function isVoid(topic: Topic | undefined): boolean {
  return topic === "non-goals" || topic === "history" || topic === "example";
}

/** The label that a paragraph is or opens with: `**Non-goals**`, `Example: …`. */
export function labelOf(text: string): string | undefined {
  const [, beforeColon, bold] = /^([^:\n.`]{2,50}):(?:[*_]*\s|[*_]*$)|^\*\*([^*\n]{2,50})\*\*$/.exec(text) ??
    [];
  return beforeColon ?? bold;
}
