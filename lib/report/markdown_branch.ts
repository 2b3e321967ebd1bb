import type { Finding } from "../finding.ts";
import type { ChangedAssertion, DiffFile, GateResult, Tick } from "../result.ts";
import { shorten } from "../words.ts";
import {
  andMore,
  BRANCH_DIFF,
  branchContext,
  type BranchResult,
  MOST_LISTED,
  SECTIONS,
  TICK_STATES,
  ticksByState,
  wentRed,
  withoutBranchId,
  withoutItemIds,
} from "./branch_wording.ts";
import { escapeMarkdown as text, markdownCode as code, markdownCodeBlock } from "./escape.ts";
import { document, exception, finding, lead, list, withCode } from "./markdown.ts";
import { diffSection, notRunSection } from "./markdown_diff.ts";
import { splitCode } from "./wording.ts";

function findings(title: string, all: readonly Finding[], result: GateResult): string[] {
  const shown = withoutBranchId(all.slice(0, MOST_LISTED), result).map(finding);
  return all.length === 0 ? [] : [`## ${title} (${all.length})`, shown.join("\n"), ...andMore(all, "finding")];
}

function assertion({ location, before, after }: ChangedAssertion): string[] {
  const signed = (sign: string, lines: string): string[] => lines ? [lines.replace(/^/gm, `${sign} `)] : [];
  return [code(location), markdownCodeBlock([...signed("-", before), ...signed("+", after)].join("\n"), "diff")];
}

function assertions(all: readonly ChangedAssertion[]): string[] {
  const [title, introduction] = SECTIONS.assertions;
  return all.length === 0 ? [] : [
    `## ${title} (${all.length})`,
    introduction,
    ...all.slice(0, MOST_LISTED).flatMap(assertion),
    ...andMore(all, "assertion"),
  ];
}

function tick({ id, claim, src }: Tick): string {
  return `- ${lead(id)}${withCode(splitCode(shorten(claim, 160)))} (${code(src)})`;
}

function ticks(result: GateResult): string[] {
  const [title, introduction] = SECTIONS.ticks;
  const groups = ticksByState(result).flatMap(([state, boxes]) => [
    `**${boxes.length} ${state}:** ${TICK_STATES[state]}.`,
    boxes.slice(0, MOST_LISTED).map(tick).join("\n"),
    ...andMore(boxes, "box", "boxes"),
  ]);
  return groups.length === 0 ? [] : [`## ${title} (${result.ticks!.length})`, introduction, ...groups];
}

function redTests(result: GateResult): string[] {
  const { tests = [], failure } = wentRed(result) ?? {};
  if (failure === undefined) return [];
  const [title, introduction] = SECTIONS.red;
  const names = tests.map((name) => `- ${code(name)}`);
  return [`## ${title}`, introduction, ...names.length > 0 ? [names.join("\n")] : [], markdownCodeBlock(failure)];
}

export function renderBranchMarkdown(result: BranchResult, diff: readonly DiffFile[] = []): string {
  const [exceptionsTitle, exceptionsExplained] = SECTIONS.exceptions;
  const lines = withoutItemIds(diff);
  return document([
    `# ${text(result.headline)}`,
    `**Verdict: ${text(result.verdict)}**`,
    `> ${text(result.exitLine)}`,
    text(branchContext(result).join(" · ")),
    ...findings("Findings", result.findings, result),
    ...list(exceptionsTitle, withoutBranchId(result.exceptions, result).map(exception), exceptionsExplained),
    ...assertions(result.branch.changedAssertions),
    ...findings("Warnings", result.warnings, result),
    ...notRunSection(lines, BRANCH_DIFF.notRun),
    ...redTests(result),
    ...ticks(result),
    ...diffSection(lines, BRANCH_DIFF.all),
  ]);
}
