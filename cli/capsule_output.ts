import { type CapsuleFinding, type CapsuleResult, idRanges } from "../lib/capsule/result.ts";
import type { Io } from "./io.ts";

const isUncovered = ({ code }: CapsuleFinding): boolean => code === "uncovered-promise";

/** One capsule's result: what held on stdout, and what did not on stderr. */
export function printCapsule({ name, passed, promises, findings, warnings }: CapsuleResult, io: Io): void {
  const ids = (status: string): string =>
    idRanges(promises.filter((each) => each.status === status).map(({ id }) => id));
  if (passed) io.out(`${name}: PASS (${ids("kept")})`, "green");
  else io.err(`${name}: FAIL`, "red");
  for (const { id, code, message, location, detail, hint } of findings) {
    io.err(`  ${id ? `${id}: ` : ""}${message}`, "red");
    io.err(`    at ${location} [${code}]`, "dim");
    if (detail) io.err(detail.replace(/^/gm, "    "));
    io.err(`    next: ${hint}`);
  }
  if (!passed && ids("kept")) io.out(`${name}: still kept: ${ids("kept")}`, "dim");
  if (ids("unchecked")) io.out(`${name}: not checked, for a missing file: ${ids("unchecked")}`, "dim");
  for (const warning of warnings) {
    if (isUncovered(warning)) io.out(`  ${warning.location}: ${warning.message}`);
    else io.finding(warning, "warning");
  }
}
