import type { Mode } from "./rows.ts";
import { shellQuote } from "../shell.ts";
import { asksForTest } from "./task_wording.ts";

/** The command that starts the work on an item of a job, with its `check` where that is known. */
export function firstStep(
  mode: Mode,
  id: string,
  { manual = false, claim = "", check }: { manual?: boolean; claim?: string; check?: string } = {},
): string {
  const item = shellQuote(id);
  if (manual) return `lc attest ${item} --note <what was done> [-- <command that has to pass>]`;
  if (mode === "known") return `lc verdict ${item} --evidence <path:line> -- <check>`;
  if (check !== undefined) return `lc red ${item} -- ${shellQuote(check)}`;
  // A task that changes no source cannot go from red to green.
  return asksForTest(claim) ? `lc green ${item} --check-only <reason> -- <check>` : `lc red ${item} -- <check>`;
}

/** The command that puts a decision about `targets` on the record, and waives the findings of `code` there. */
export function decideStep(question: string, targets: readonly string[], code?: string): string {
  const flags = [...code ? [`--waive ${code}`] : [], ...targets.map((target) => `--affects ${shellQuote(target)}`)];
  return `lc decide --question ${shellQuote(question)} --resolution '<why>' ${flags.join(" ")}`;
}

/** The command that prints what to tell a reviewer of an item. */
export function reviewStep(id: string): string {
  return `lc review ${shellQuote(id)} --brief`;
}

export function ownCheckHint(id: string, hasContract = true): string {
  const step = hasContract ? `, and run \`lc green ${shellQuote(id)} -- <check>\`` : "";
  return `Write a check that fails without this item's change${step}`;
}
