import { extname } from "node:path";
import { InputError } from "../errors.ts";
import { splitLocation } from "../finding.ts";
import type { CheckReport } from "../report/check_report.ts";
import { renderFailedJunit, renderJunit } from "../report/junit.ts";
import { renderFailedSarif, renderSarif } from "../report/sarif.ts";
import { printable } from "../words.ts";
import { EDIT_RULES } from "./edit/rules.ts";
import type { EditsResult } from "./edit/verify_edits.ts";
import type { CapsuleResult, VerifyResult } from "./result.ts";
import { CAPSULE_RULES } from "./rules.ts";

const TOOL = "lc verify";

export interface VerifyReportFormat {
  render(result: VerifyResult | EditsResult): string;
  /** What takes the place of an old report when a run ends without a result. */
  stale(reason: string): string;
}

function checksOf({ name, path, promises, findings, warnings }: CapsuleResult): CheckReport {
  const ids = (status: string): string[] => promises.filter((each) => each.status === status).map(({ id }) => id);
  const skipped = ids("unchecked").map((id) => ({ id, reason: "Its file does not exist" }));
  return {
    tool: TOOL,
    suite: name,
    findings,
    warnings,
    passed: ids("kept"),
    skipped,
    rules: CAPSULE_RULES,
    defaultPath: path,
  };
}

/** Each file that was compared stands for a test. */
function editsOf({ files, findings }: EditsResult): CheckReport {
  const withFindings = new Set(findings.map(({ location }) => splitLocation(location!).path));
  const passed = files.filter((file) => !withFindings.has(file));
  return { tool: TOOL, suite: "edits", findings, warnings: [], passed, rules: EDIT_RULES };
}

function capsulesOf({ findings, warnings }: VerifyResult): CheckReport {
  return { tool: TOOL, suite: "capsules", findings, warnings, passed: [], rules: CAPSULE_RULES };
}

const json = (value: object): string => `${printable(JSON.stringify({ format: 1, ...value }, null, 2))}\n`;

const FORMATS: Record<string, VerifyReportFormat> = {
  ".json": { render: json, stale: (reason) => json({ passed: false, stale: true, reason }) },
  ".sarif": {
    render: (result) => renderSarif("capsules" in result ? capsulesOf(result) : editsOf(result)),
    stale: (reason) => renderFailedSarif(TOOL, reason),
  },
  ".xml": {
    render: (result) => renderJunit("capsules" in result ? result.capsules.map(checksOf) : [editsOf(result)]),
    stale: (reason) => renderFailedJunit(TOOL, reason),
  },
};

/** The format that a report's extension names. */
export function reportFormat(path: string): VerifyReportFormat {
  const format = FORMATS[extname(path).toLowerCase()];
  if (format) return format;
  throw new InputError(
    `Cannot tell the format of the report "${path}" from its extension`,
    "End its name in .json, .sarif or .xml (JUnit)",
  );
}
