import type { Passage } from "./passages.ts";
import type { Confidence, Kind } from "./requirement.ts";

/** A requirement as a rule reports it. Its place, context and id are worked out afterwards. */
export interface RuleMatch {
  kind: Kind;
  confidence: Confidence;
  claim: string;
  ownId?: string;
  done?: boolean;
  context?: string;
  /** Its lines, where they are not those of the passage. */
  line?: number;
  end?: number;
  /** The last passage that it is made of, where it takes in later ones. No other rule reads those. */
  through?: Passage;
  /** Which sentence of the passage it is, where it is only one of them. */
  sentence?: number;
  /** The passages further down that the claim quotes, and that the row's body then leaves out. */
  quotes?: Passage[];
}

export interface ExtractionRule {
  /** Whether it also reads examples and histories. Nothing reads non-goals. */
  readsVoidText?: true;
  /** What the passage asks for; undefined leaves the passage to the next rule. */
  read(passage: Passage, document: Traits): RuleMatch[] | undefined;
}

/** What is known of the whole document. */
export interface Traits {
  /** Its author marks work with task boxes, so a plain list of steps is commentary. */
  hasBoxes: boolean;
  /** Its title calls it a roadmap, a plan or guidelines, so its commands are meant. */
  isPlan: boolean;
}
