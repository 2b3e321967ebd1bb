import type { Assignment } from "../lib/job/claims.ts";
import { shellQuote } from "../lib/shell.ts";
import type { Io } from "./io.ts";
import { auditLines } from "./worklist.ts";

export function printAssignment(assignment: Assignment, json: boolean | undefined, io: Io): void {
  if (json) return io.json(assignment);
  const { id, claim, src, body, manual, until, bulletins, brief } = assignment;
  io.out(`${id}: ${claim}${src ? ` (${src})` : ""}`);
  if (body) io.out(`    ${body}`);
  for (const line of auditLines(assignment)) io.out(line);
  if (manual) io.out("It is manual, so `lc attest` finishes it");
  if (until) io.out(`Yours until ${until}; each step on it renews that`);
  if (brief) io.out(`Read ${brief} first`);
  for (const bulletin of bulletins) io.out(`  bulletin ${bulletin.id}: ${bulletin.fact}`);
  if (bulletins.length > 0) {
    io.out(`Record your verdict with --seen ${shellQuote(bulletins.map(({ id }) => id).join(","))}`);
  }
}
