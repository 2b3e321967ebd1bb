import type { Finding } from "../finding.ts";
import { type CheckRun, observed } from "../proof/check_run.ts";
import type { Exception, ItemResult, ObservedRun } from "./result.ts";
import type { GateCode } from "./rules.ts";

type Said = Omit<Finding, "code">;
export type CheckName = "oracle" | "suite";

/** What one run of the gate has found so far. */
export class Tally {
  readonly findings: Finding[] = [];
  readonly warnings: Finding[] = [];
  readonly exceptions: Exception[] = [];
  /** Short remarks for the exit line, such as `oracle green`. */
  readonly remarks: string[] = [];
  readonly basis = new Map<string, ItemResult["basis"]>();
  readonly itemRuns = new Map<string, ObservedRun[]>();
  readonly checkRuns = new Map<CheckName, ObservedRun[]>();

  fail(code: GateCode, finding: Said): void {
    this.findings.push({ code, ...finding });
  }

  warn(code: GateCode, warning: Said): void {
    this.warnings.push({ code, ...warning });
  }

  except(kind: Exception["kind"], message: string, id?: string): void {
    this.exceptions.push({ kind, id, message });
  }

  add(more: { findings?: Finding[]; warnings?: Finding[]; exceptions?: Exception[] }): void {
    for (const finding of more.findings ?? []) this.findings.push(finding);
    for (const warning of more.warnings ?? []) this.warnings.push(warning);
    for (const exception of more.exceptions ?? []) this.exceptions.push(exception);
  }

  sawProof(id: string, run: ObservedRun): void {
    this.itemRuns.set(id, [...this.itemRuns.get(id) ?? [], run]);
  }

  sawCheck(name: CheckName, role: "today" | "frozen", run: CheckRun): void {
    this.checkRuns.set(name, [...this.checkRuns.get(name) ?? [], observed(role, run)]);
  }

  /** The items that a finding names. They get no further questions: one defect, one finding. */
  faulted(): Set<string | undefined> {
    return new Set(this.findings.map(({ id }) => id));
  }
}

/** A run's output as a finding's detail. */
export function detailOf({ tail }: CheckRun): string | undefined {
  return tail || undefined;
}
