// This folder is the library behind the commands, and its own files hold what all parts share, such as rules.
import type { Finding } from "./finding.ts";

export type Severity = "error" | "warning";

/** What `lc explain` and the rule list in the docs say about a finding code. */
export interface RuleInfo {
  code: string;
  severity: Severity;
  /** A warning about `lc`'s own files or limits, and not about the work. `--deny warnings` leaves it alone. */
  advisory?: boolean;
  /** What has to hold, as one line. */
  summary: string;
  why: string;
}

/** A finding, less the code of the rule that makes it. */
export type Draft = Omit<Finding, "code">;

/** The one kind of rule of all tools. Files are read and commands are run before it sees anything, so it is pure. */
export interface Rule<Seen, Found extends Draft = Draft> extends RuleInfo {
  check(seen: Seen): Iterable<Found>;
}

/** The findings of some rules on what was seen, in the order of the rules. */
export function judge<Seen>(rules: readonly Rule<Seen>[], seen: Seen): Finding[] {
  return rules.flatMap((rule) => Array.from(rule.check(seen), (draft) => ({ code: rule.code, ...draft })));
}
