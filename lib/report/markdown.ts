import type { Exception, Finding } from "../finding.ts";
import type { DiffFile, GateResult, ItemResult } from "../result.ts";
import type { ObservedRun } from "../proof/check_run.ts";
import { escapeMarkdown as text, markdownCode as code, markdownCodeBlock, pathUrl } from "./escape.ts";
import { diffSection, notRunSection } from "./markdown_diff.ts";
import { coverageTable, isNumeric, processTable, recordTables, type Table } from "./tables.ts";
import {
  byState,
  describeChallenge,
  describeOutcome,
  EXCEPTIONS_EXPLAINED,
  factsOf,
  failureOf,
  FOR_A_PERSON_EXPLAINED,
  FOR_A_PERSON_TITLE,
  forAPerson,
  ITEM_STATES,
  jobContext,
  NOT_TESTED_EXPLAINED,
  NOT_TESTED_TITLE,
  notTested,
  ROLES,
  splitCode,
  splitHint,
  STALE_EXPLAINED,
  STALE_TITLE,
} from "./wording.ts";

/** `notes` are paths from the report's own folder. */
export function renderMarkdown(result: GateResult, notes: readonly string[], diff: readonly DiffFile[] = []): string {
  const checks = result.checks.flatMap(({ name, runs }) => runs.map((run) => check(name, run)));
  return document([
    `# ${text(result.headline)}`,
    `**Verdict: ${text(result.verdict)}**`,
    `> ${text(result.exitLine)}`,
    text(jobContext(result).join(" · ")),
    ...list("Findings", result.findings.map(finding)),
    ...list(FOR_A_PERSON_TITLE, forAPerson(result.items).map(attested), FOR_A_PERSON_EXPLAINED),
    ...list("Exceptions", result.exceptions.map(exception), EXCEPTIONS_EXPLAINED),
    ...notRunSection(diff),
    ...list(NOT_TESTED_TITLE, notTested(result.items).map(brief), NOT_TESTED_EXPLAINED),
    ...list("Warnings", result.warnings.map(finding)),
    ...byState(result.items).flatMap(([state, items]) => list(ITEM_STATES[state], items.map(item))),
    ...diffSection(diff),
    ...list("Oracle and suite runs", checks),
    ...[...coverageTable(result), ...recordTables(result)].flatMap(table),
    ...list("Notes", notes.map((path) => `- [${text(path)}](${pathUrl(path)})`)),
    ...processTable(result).flatMap(table),
  ]);
}

export function renderStaleMarkdown(reason: string): string {
  return document([`# ${STALE_TITLE}`, STALE_EXPLAINED, markdownCodeBlock(reason)]);
}

export function document(blocks: string[]): string {
  return `${blocks.join("\n\n")}\n`;
}

export function list(title: string, entries: string[], ...introduction: string[]): string[] {
  return entries.length === 0 ? [] : [`## ${title} (${entries.length})`, ...introduction, entries.join("\n")];
}

export function lead(id: string | undefined): string {
  return id?.trim() ? `**${text(id)}** ` : "";
}

export function finding({ code: rule, id, message, hint, location, detail }: Finding): string {
  const next = withCode(splitHint(hint));
  return [
    `- ${lead(id)}${withCode(splitCode(message))}`,
    `  - Rule: ${code(rule)}${location ? ` at ${code(location)}` : ""}`,
    ...(hint ? [`  - Next: ${next}`] : []),
    ...(detail ? [nested(markdownCodeBlock(detail))] : []),
  ].join("\n");
}

export function exception({ kind, id, message }: Exception): string {
  return `- ${lead(id)}${text(message)} (${code(kind)})`;
}

/** Text that keeps the spaces at its ends. */
function spaced(piece: string): string {
  return `${piece.startsWith(" ") ? " " : ""}${text(piece)}${piece.endsWith(" ") ? " " : ""}`;
}

export function withCode(pieces: string[]): string {
  return pieces.length === 1
    ? text(pieces[0]!)
    : pieces.map((piece, at) => at % 2 === 1 ? code(piece) : spaced(piece)).join("").trim();
}

function brief({ id, claim, grade, proof = "" }: ItemResult): string {
  return `- ${lead(id)}${withCode(splitCode(claim))} (${grade}, by ${code(proof)})`;
}

function attested({ id, claim, note = "" }: ItemResult): string {
  return `- ${lead(id)}${withCode(splitCode(claim))}\n  - Note: ${text(note)}`;
}

function nested(block: string): string {
  return `  ${block.replaceAll("\n", "\n  ")}`;
}

function codes(pieces: string[]): string {
  return pieces.length === 1 ? code(pieces[0]!) : pieces.map(code).join(", ");
}

function item(result: ItemResult): string {
  let lines = `- ${lead(result.id)}${withCode(splitCode(result.claim))}`;
  for (const fact of factsOf(result)) {
    lines += `\n  - ${fact.label}: ${"text" in fact ? text(fact.text) : codes(fact.code)}`;
  }
  for (const challenge of result.challenges ?? []) {
    lines += `\n  - Challenge ${code(challenge.command)}: ${text(describeChallenge(challenge))}`;
    if (challenge.assertion) lines += `\n${nested(nested(markdownCodeBlock(challenge.assertion)))}`;
  }
  const failure = failureOf(result);
  if (!failure) return lines;
  const label = failure.isNow ? "Fails with" : "Failed before the work";
  return `${lines}\n  - ${label}:\n${nested(nested(markdownCodeBlock(failure.text)))}`;
}

function check(name: string, run: ObservedRun): string {
  return `- The ${name}, ${code(run.command)}. ${ROLES[run.role]}: ${describeOutcome(run)}`;
}

function table(content: Table): string[] {
  const row = (cells: string[]) => `| ${cells.join(" | ")} |`;
  const lines = [
    row(content.columns.map(text)),
    row(content.columns.map((_, column) => isNumeric(content, column) ? "--:" : "---")),
    ...content.rows.map((cells) => row(cells.map((cell) => text(String(cell))))),
  ];
  return [`## ${text(content.title)}`, lines.join("\n")];
}
