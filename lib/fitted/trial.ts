import type { Inquiry, Subject } from "./inquiry.ts";
import type { Program } from "./program.ts";
import { type Edit, edited } from "./syntax/code.ts";

/** Code that is broken on purpose. */
export interface Breakage {
  program: Program;
  edits: Edit[];
}

/** A proof that fails because the broken code does not load or compile has noticed nothing. */
export type Reaction = "noticed" | "unnoticed" | "did-not-load";

export async function react(inquiry: Inquiry, subject: Subject, breakages: Breakage[]): Promise<Reaction> {
  const files = [...Map.groupBy(breakages, ({ program }) => program)]
    .map(([{ path, text }, group]) => [path, edited(text, group.flatMap(({ edits }) => edits))] as const);
  const { passed, report } = await inquiry.runWith(subject, new Map(files));
  return passed ? "unnoticed" : report.onlyLoadErrors ? "did-not-load" : "noticed";
}
