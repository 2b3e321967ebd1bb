/** One defect, or one warning. */
export interface Finding {
  /** Stable and kebab-case; `lc explain CODE` says what the rule is for. */
  code: string;
  /** The item or promise that it is about. */
  id?: string;
  message: string;
  /** The honest next step. */
  hint: string;
  /** The one command of the hint that can be run as it stands, where there is one. */
  next?: string;
  /** `path:line`, or a bare path. */
  location?: string;
  /** Lines that show it: the tail of a command's output, or old text against new. */
  detail?: string;
}

/** Something that the agent granted itself, or that the gate had to take on trust. */
export interface Exception {
  kind:
    | "blocked"
    | "already"
    | "preserves"
    | "check-only"
    | "attested"
    | "waiver"
    | "warned"
    | "script-as-fix"
    | "amendment"
    | "in-place"
    | "old-failure"
    | "flaky"
    | "nothing-to-empty"
    | "on-trust";
  id?: string;
  message: string;
}

/** Splits a finding's location into its path and, where it has one, its line. */
export function splitLocation(location: string): { path: string; line?: number } {
  const [, path, line] = /^(.+):(\d+)$/s.exec(location) ?? [];
  return path === undefined ? { path: location } : { path, line: Number(line) };
}
