import type { RuleInfo } from "../rule.ts";
import type { GateResult } from "../result.ts";
import type { CheckReport } from "./check_report.ts";
import { describeException, stateOf } from "./wording.ts";

export const GATE_TOOL = "lc gate";

/** A pull request shows a result only where it lies in the diff. */
function startOfChange({ items: [item], lines }: GateResult): string | undefined {
  return (lines?.notRun[0] ?? item?.ran?.[0])?.replace(/-\d+$/, "") ?? item?.fix[0];
}

/** A gate's result, for the formats that CI systems read. */
export function gateChecks(result: GateResult, rules: readonly RuleInfo[]): CheckReport {
  const sources = new Map(result.items.map(({ id, src }) => [id, src]));
  const { passed = [], other = [] } = Object.groupBy(
    result.items,
    (item) => stateOf(item) === "passed" ? "passed" : "other",
  );
  const locate = (findings: GateResult["findings"]) =>
    findings.map((finding) => ({ ...finding, location: finding.location ?? sources.get(finding.id ?? "") }));
  return {
    tool: GATE_TOOL,
    suite: result.job ?? GATE_TOOL,
    findings: locate(result.findings),
    warnings: locate(result.warnings),
    passed: passed.map(({ id }) => id),
    skipped: other.map(({ id, verdict, reason }) => ({
      id,
      reason: reason ? `${verdict}: ${reason}` : verdict,
    })),
    rules,
    defaultPath: result.branch ? startOfChange(result) : result.job && `.claude/loops/${result.job}/contract.jsonc`,
    properties: {
      verdict: result.verdict,
      exitLine: result.exitLine,
      ...(result.exceptions.length > 0 &&
        { exceptions: result.exceptions.map(describeException).join("\n") }),
    },
  };
}
