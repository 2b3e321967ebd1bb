import type { Assignment } from "../lib/job/claims.ts";
import { shellQuote } from "../lib/shell.ts";
import type { Io } from "./io.ts";

export function printAssignment(assignment: Assignment, json: boolean | undefined, io: Io): void {
  if (json) return io.json(assignment);
  const { id, claim, src, bulletins, brief } = assignment;
  io.out(`${id}: ${claim}${src ? ` (${src})` : ""}`);
  if (brief) io.out(`Read ${brief} first`);
  for (const bulletin of bulletins) io.out(`  bulletin ${bulletin.id}: ${bulletin.fact}`);
  if (bulletins.length > 0) {
    io.out(`Record your verdict with --seen ${shellQuote(bulletins.map(({ id }) => id).join(","))}`);
  }
}
