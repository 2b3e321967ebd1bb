import type { DraftedCapsule } from "../lib/capsule/draft.ts";
import type { EditsResult } from "../lib/capsule/edit/verify_edits.ts";
import { type CapsuleFinding, type CapsuleResult, idRanges } from "../lib/capsule/result.ts";
import { shellQuote } from "../lib/shell.ts";
import { displayPath } from "../lib/system/paths.ts";
import { count, listSome, shorten } from "../lib/words.ts";
import type { Io } from "./io.ts";

const isUncovered = ({ code }: CapsuleFinding): boolean => code === "uncovered-promise";

/** One capsule's result: what held on stdout, and what did not on stderr. */
export function printCapsule(
  { name, passed, promises, coverage = [], findings, warnings }: CapsuleResult,
  io: Io,
): void {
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
  for (const { path, passages, promises, covered } of coverage) {
    const rest = passages > promises
      ? ` The other ${passages - promises} may hold promises in words that lc does not know`
      : "";
    io.out(
      `  ${path}: ${promises} of ${
        count(passages, "sentence or command", "sentences and commands")
      } read as promises, and checks cover ${covered} of them.${rest}`,
    );
  }
}

export function printDraft({ path, added, leftOut, dropped }: DraftedCapsule, io: Io): void {
  const name = displayPath(path);
  if (dropped) io.err(`Redrafted ${name}: ${count(added, "promise")} added, ${count(dropped.length, "check")} dropped`);
  else io.err(`Wrote ${name} with ${count(added, "promise")}. Read it, and delete those that may change freely`);
  for (const { id, pin } of dropped ?? []) io.err(`  dropped from ${id}: ${shorten(pin, 160)}`, "yellow");
  if (leftOut > 0) io.err(`Left out ${leftOut} more: lc verify ${shellQuote(name)} --coverage`);
}

/** What the edits since `revision` took away, and last a line that says what was compared. */
export function printEdits(
  { passed, files, findings, waived, malformed }: EditsResult,
  revision: string,
  io: Io,
): void {
  for (const finding of findings) io.finding(finding);
  for (const { commit, text, problem } of malformed) {
    io.err(`"Lc-Waive: ${text}" in ${commit.slice(0, 7)} waives nothing: ${problem}`, "yellow");
  }
  for (const { code, message, location, waiver: { commit, author, reason } } of waived) {
    io.out(`waived[${code}] ${message} (${location}): ${reason} (${author}, ${commit.slice(0, 7)})`, "dim");
  }
  const compared = `${count(files.length, "file")} changed since ${revision} (${listSome(files, 3)})`;
  const accepted = waived.length > 0 ? `, ${waived.length} waived` : "";
  if (!passed) io.err(`FAIL: ${count(findings.length, "finding")}${accepted} in ${compared}`, "red");
  else if (files.length > 0) io.out(`PASS: no findings${accepted} in ${compared}`, "green");
  else io.out(`PASS: no skill, command, agent or instruction file changed since ${revision}`, "green");
}
