// This folder turns the gate's result into a report in Markdown, HTML, JSON, SARIF or JUnit XML.
import { dirname, extname } from "node:path";
import { InputError } from "../errors.ts";
import type { RuleInfo } from "../rule.ts";
import type { Conclusion, GateResult } from "../result.ts";
import { relativePath } from "../system/paths.ts";
import type { BranchResult } from "./branch_wording.ts";
import { jsonText } from "./escape.ts";
import { GATE_TOOL, gateChecks } from "./gate_checks.ts";

interface Format {
  report(
    result: GateResult,
    context: { notes: string[]; rules: readonly RuleInfo[] } & Omit<Conclusion, "result">,
  ): string | Promise<string>;
  stale(reason: string): string | Promise<string>;
}

const isOfBranch = (result: GateResult): result is BranchResult => result.branch !== undefined;

const FORMATS: Record<string, Format> = {
  ".md": {
    report: async (result, { notes, diff }) =>
      isOfBranch(result)
        ? (await import("./markdown_branch.ts")).renderBranchMarkdown(result, diff?.())
        : (await import("./markdown.ts")).renderMarkdown(result, notes, diff?.()),
    stale: async (reason) => (await import("./markdown.ts")).renderStaleMarkdown(reason),
  },
  ".html": {
    report: async (result, { notes, diff }) =>
      isOfBranch(result)
        ? (await import("./html_branch.ts")).renderBranchHtml(result, diff?.())
        : (await import("./html.ts")).renderHtml(result, notes, diff?.()),
    stale: async (reason) => (await import("./html.ts")).renderStaleHtml(reason),
  },
  ".json": {
    report: jsonText,
    stale: (reason) => jsonText({ format: 1, passed: false, stale: true, reason }),
  },
  ".sarif": {
    report: async (result, { rules, prefix }) =>
      (await import("./sarif.ts")).renderSarif({ ...gateChecks(result, rules), prefix }),
    stale: async (reason) => (await import("./sarif.ts")).renderFailedSarif(GATE_TOOL, reason),
  },
  ".xml": {
    report: async (result, { rules }) => (await import("./junit.ts")).renderJunit(gateChecks(result, rules)),
    stale: async (reason) => (await import("./junit.ts")).renderFailedJunit(GATE_TOOL, reason),
  },
};

/** Throws an `InputError` unless the path's extension names a format, so that no run is wasted on a typing slip. */
export function checkReportPath(path: string): void {
  formatOf(path);
}

/** The content of the report at `path`, in the format of its extension. */
export async function renderReport(
  result: GateResult,
  path: string,
  rules: readonly RuleInfo[],
  diff?: Conclusion["diff"],
  prefix?: string,
): Promise<string> {
  const notes = result.notes.map((note) => relativePath(dirname(path), note));
  return await formatOf(path).report(result, { notes, rules, diff, prefix });
}

/** What takes the place of an old report when a run ends without a verdict. */
export async function staleReport(path: string, reason: string): Promise<string> {
  // Scripts search reports for this word, and the reason can quote anything.
  return await formatOf(path).stale(reason.replaceAll("DELIVERED", "delivered"));
}

/** Paths that have no extension to go by, and get Markdown as they do from `fold_ledger.py`. */
const DEVICES = ["/dev/null", "/dev/stdout"];

function formatOf(path: string): Format {
  const format = FORMATS[DEVICES.includes(path) ? ".md" : extname(path).toLowerCase()];
  if (format) return format;
  throw new InputError(
    `Cannot tell the format of the report "${path}" from its extension`,
    "End its name in .md, .html, .json, .sarif or .xml (JUnit)",
  );
}
