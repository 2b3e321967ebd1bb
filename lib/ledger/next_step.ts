import type { Mode } from "../gate/result.ts";
import { shellQuote } from "../shell.ts";

/** The command that starts the work on an item of a job. */
export function firstStep(mode: Mode, id: string): string {
  const item = shellQuote(id);
  return mode === "done" ? `lc red ${item} -- <check>` : `lc verdict ${item} --evidence <path:line> -- <check>`;
}

/** The command that puts a decision about `targets` on the record. */
export function decideStep(question: string, targets: readonly string[]): string {
  const affects = targets.map((target) => `--affects ${shellQuote(target)}`).join(" ");
  return `lc decide --question ${shellQuote(question)} --resolution '<why>' ${affects}`;
}

export function ownCheckHint(id: string, hasContract = true): string {
  const step = hasContract ? `, and run \`lc green ${shellQuote(id)} -- <check>\`` : "";
  return `Write a check that fails without this item's change${step}`;
}
