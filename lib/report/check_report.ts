import type { Finding } from "../finding.ts";
import type { RuleInfo } from "../rule.ts";

/** What SARIF and JUnit need to know about one run of a tool. */
export interface CheckReport {
  /** Such as `lc gate`. Code scanning keeps its alerts under this name, so it must not change. */
  tool: string;
  /** What was checked, such as a job or a capsule. */
  suite: string;
  findings: readonly Finding[];
  warnings: readonly Finding[];
  /** The ids of what held. */
  passed: readonly string[];
  /** What neither held nor has a finding. */
  skipped?: readonly { id: string; reason: string }[];
  rules: readonly RuleInfo[];
  /** The file that stands for a finding with no location of its own. */
  defaultPath?: string;
  /** The way from the repository's root to where the paths start. Code scanning resolves them from the root. */
  prefix?: string;
  /** Facts about the run as a whole. */
  properties?: Readonly<Record<string, string>>;
}

/** All of a finding but its location, as plain text. */
export function describeFinding({ id, message, hint, detail }: Finding): string {
  return [id === undefined ? message : `${id}: ${message}`, detail, hint && `Next: ${hint}`].filter(Boolean)
    .join("\n\n");
}
