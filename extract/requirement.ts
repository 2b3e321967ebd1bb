export const KINDS = ["gate", "ac", "task", "normative", "constant", "gap", "scenario", "prose"] as const;
export type Kind = typeof KINDS[number];

/** The kind of what a user's pattern finds, unless they name another. */
export const CUSTOM_KIND = "custom";

/** How binding the author made it. */
export type Level = "must" | "should" | "may";

/** How sure the rule is that this is a requirement at all. */
export type Confidence = "high" | "medium" | "low";

/** One thing that a document asks for: a row of `lc extract`. */
export interface Requirement {
  /** Unique in one run: the author's own id where there is one, else a short one made from the claim. */
  id: string;
  /** `path:line`. */
  src: string;
  /** The claim's last line. */
  end: number;
  /** The headings above it, joined by ` > `. */
  section: string;
  /** One of `KINDS`, or the label of a user's pattern. */
  kind: string;
  level: Level;
  confidence: Confidence;
  /** The author's words, on one line. */
  claim: string;
  check: "deterministic" | "unclassified";
  status: "OPEN";
  /** The id as the author wrote it, before any qualifier or suffix. */
  own_id?: string;
  /** The lead-in, parent or trigger that the claim depends on. */
  context?: string;
  /** What spells the claim out: the entries nested in it, the text under a step, or the rest of a finding. */
  body?: string;
  /** Its box is ticked, or that of the task that it is a detail of. */
  doc_says_done?: true;
  /** It stands under a REMOVED heading. */
  removed?: true;
}

/** Whether the author marked it as an item of work: with a task box, or with an id. */
export function isTracked({ kind, own_id }: Requirement): boolean {
  return kind === "task" || own_id !== undefined;
}

/** A run of passages that gave no row. */
export interface UnreadText {
  /** `path:line`. */
  src: string;
  end: number;
  section: string;
  /** Its lines as they stand in the document, where they were asked for. */
  text?: string;
}

/** The path in a row's `src`. */
export function pathOf({ src }: { src: string }): string {
  return src.slice(0, src.lastIndexOf(":"));
}
