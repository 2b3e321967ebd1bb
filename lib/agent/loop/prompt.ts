import type { Finding } from "../../finding.ts";
import type { GateResult } from "../../result.ts";
import type { Mode } from "../../ledger/rows.ts";
import type { Job } from "../../job/job.ts";
import { statusOf } from "../../job/status.ts";
import { quoteLines, shorten, stripEscapes } from "../../words.ts";
import { itemLines, statusLine, waysToStop } from "../briefing.ts";

const ROOM_FOR_ITEMS = 24_000;
const WIDEST_ITEM = 2000;
const MOST_FINDINGS = 10;
const MOST_DECISIONS = 20;
const MOST_NOTES = 20;

const METHOD: Record<Mode, string[]> = {
  done: [
    "For each item, in this order:",
    "1. Write a check of its own, and see it fail: lc red <id> -- <check>",
    "2. Make the change.",
    "3. See the same check pass: lc green <id>",
    "An item marked (red) was begun in an earlier round: look at what is there, and go on from step 2.",
    "One marked manual has no red: do it, then lc attest <id> --note <what was done> [-- <command>]",
    "One marked (challenged) fails a reviewer's test of its claim: fix the code, and go on from step 3.",
  ],
  known: [
    "This is an audit, so change no source. For each item, find the evidence and a check that passes only",
    "where the item holds: lc verdict <id> --evidence <path:line> -- <check>",
    "A check that fails records FAIL, which is a proper result.",
  ],
};

function findingLines({ code, id, message, hint, detail }: Finding): string[] {
  const shown = detail ? [quoteLines(detail)] : [];
  return [`- [${code}] ${id ? `${id}: ` : ""}${message}`, ...shown, `  next: ${hint}`];
}

function titled(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines] : [];
}

/** What an agent left for later rounds. It prints its notes, since a host may not let it write in `.claude/`. */
export function notesIn(output: string): string[] {
  return Array.from(stripEscapes(output).matchAll(/^NOTE:(.+)/gm), ([, note]) => shorten(note!, WIDEST_ITEM));
}

/** All that an agent with an empty context needs for one round. `gate` is a run that has just failed. */
export function roundPrompt(
  job: Job,
  round: number,
  gate: GateResult | undefined,
  notes: readonly string[],
): string {
  const status = statusOf(job);
  const decisions = job.ledger.decisions.slice(-MOST_DECISIONS)
    .map(({ question, resolution }) => shorten(`- ${question} → ${resolution}`, WIDEST_ITEM));
  const paragraphs = [
    [
      `This is round ${round} of a job that the command-line tool lc keeps track of. Only what lc has recorded`,
      "counts as done. Finish as many items as you can do well, then exit: a fresh round takes the rest.",
    ],
    [statusLine(status), ...itemLines(status.remaining, ROOM_FOR_ITEMS, WIDEST_ITEM), ...status.warnings],
    gate
      ? titled(
        "Fix what the gate found, then run lc gate:",
        gate.findings.slice(0, MOST_FINDINGS).flatMap(findingLines),
      )
      : [...METHOD[status.mode], `Next: ${status.next}`],
    titled("Decided so far:", decisions),
    titled("From earlier rounds:", notes.slice(-MOST_NOTES).map((note) => `- ${note}`)),
    titled("Read these notes first:", status.notes.map((path) => `- ${path}`)),
    [
      ...waysToStop(),
      "Pause before anything that cannot be undone.",
      'To tell later rounds something, end your reply with lines that start with "NOTE:".',
    ],
  ];
  return `${paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
