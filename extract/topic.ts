// What a heading or a label says about the text under it.
import { plainText } from "./markdown/inline.ts";

export type Topic =
  /** What will not be done. */
  | "non-goals"
  | "history"
  | "example"
  /** Explanation, where only an explicit keyword, box or id is a requirement. */
  | "background"
  /** Refers to items that are stated elsewhere. */
  | "index"
  | "criteria"
  | "goals"
  | "constants"
  | "plan";

/** The first match decides. Whole-title patterns keep "Order history" and "Example data import" live. */
const TOPICS: [Topic, RegExp][] = [
  ["goals", /^(?:goals?|(?:in )?scope) ?(?:and|&|\/|vs\.?) ?(?:non ?goals?|out of scope)$/],
  [
    "non-goals",
    /^(?:explicit(?:ly)? |mvp )?(?:non ?(?:goals?|objectives?|requirements?|scope)|anti ?goals?|out of scope|not in scope|won'?t (?:have|do)|not (?:doing|included|planned))\b|^(?:exclusions|excluded|what (?:we(?:'re| are)|this is|is) not\b.*)$|\bout of scope$/,
  ],
  [
    "history",
    /^(?:(?:revision|version|change|document|release|amendment|edit) (?:history|log)|history|change ?log|revisions|release notes|(?:previous|earlier|old|past) (?:versions?|behaviou?r|rules))$/,
  ],
  [
    "example",
    /^(?:(?:usage|code|worked|bad|good|counter|more|full|complete|non normative) ?)?(?:examples?|samples?)(?: \d+\w?)?(?:$|:)|^examples? (?:of|usage|output|input|session|requests?|responses?|run)\b|^for example$|^anti ?patterns?$/,
  ],
  [
    "index",
    /\b(?:traceability|execution order|parallel (?:opportunities|execution)|coverage (?:matrix|map))\b|^(?:(?:task|phase|story|user story) )?dependenc(?:y|ies)(?: graph)?$|^(?:table of )?contents$/,
  ],
  [
    "criteria",
    /\b(?:acceptance|success|exit|launch|release|completion|done|readiness|graduation|verification) (?:criteri(?:a|on)|conditions|tests?|scenarios|checks)\b|\bdefinition of done\b|^(?:acceptance|done when|measurable outcomes|success metrics|key results|release gates?)$/,
  ],
  [
    "background",
    /^(?:the )?(?:problems?|background|motivation|why|rationale|current (?:state|situation|behaviou?r)|root causes?|prior art|related work|references?|see also|further reading|faq|glossary|terminology|definitions|key entities|licen[cs]e|acknowledge?ments|drawbacks|pros|cons|future|assumptions|personas?)\b|\b(?:questions|alternatives?|considered options|pain points)\b/,
  ],
  ["constants", /\b(?:constants|thresholds)$|^ratified\b/],
  [
    "goals",
    /\b(?:goals?|objectives?|requirements|constraints|invariants|guarantees|deliverables|next steps|action items|to ?dos?|checklist|(?:must|should) haves?|business rules|features|capabilities)$|^(?:in scope|(?:mvp )?scope|rules|decision|nfrs?|(?:non ?)?functional|what changes)$|^(?:requirements|goals|objectives) (?:for|of|and|&)\b/,
  ],
  [
    "plan",
    /^(?:phase|milestone|sprint|stage|week|workstream) \w{1,3}\b|\b(?:plan|roadmap|tasks|milestones|work items|implementation steps|proposed changes)$/,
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
