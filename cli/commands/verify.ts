import type { VerifyOptions, VerifyResult } from "../../lib/capsule/verify.ts";
import { InputError, messageOf } from "../../lib/errors.ts";
import { shellQuote } from "../../lib/shell.ts";
import { exists, writeAtomic } from "../../lib/system/files.ts";
import { displayPath } from "../../lib/system/paths.ts";
import { collapseSpace, count } from "../../lib/words.ts";
import { printCapsule } from "../capsule_output.ts";
import { type Define, describe, Option, repeated, someText } from "../command.ts";
import type { Io } from "../io.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Check that command documents still keep their promises",
    "lc verify --init .claude/skills/deploy/SKILL.md",
    "lc verify",
    "lc verify .claude/skills/deploy --blame",
  )
    .argument("[paths...]", "capsules, folders or documents (default: every capsule in the project)")
    .addOption(
      new Option("--init <document>", "draft a capsule beside this document").conflicts([
        "runtime",
        "accept",
      ]),
    )
    .option("--runtime <file>", "check this file in place of the capsule's runtime", someText)
    .addOption(
      new Option("--accept <id>", "pin this promise's new wording").argParser(repeated).conflicts("runtime"),
    )
    .option("--blame", "name the commit at which each broken promise stopped holding")
    .option("--coverage", "list the document's promises that no check covers")
    .option("--strict", "fail on warnings too")
    .option("--out <file>", "also write a report: .json, .sarif or .xml (JUnit)", repeated)
    .option("--json", "print the result as JSON")
    .action(async (given, { init, accept = [], out = [], json, ...options }) => {
      const reports = await Promise.all(out.map(async (path) => {
        const { reportFormat } = await import("../../lib/capsule/report.ts");
        return { path, format: reportFormat(path) };
      }));
      let result: VerifyResult;
      try {
        result = await run([...given, ...io.trailing], { init, accept, ...options }, io);
      } catch (error) {
        for (const { path, format } of reports) {
          if (exists(path)) writeAtomic(path, format.stale(messageOf(error)));
        }
        throw error;
      }
      for (const { path, format } of reports) writeAtomic(path, format.render(result));
      if (json) io.json(result);
      else for (const capsule of result.capsules) printCapsule(capsule, io);
      io.exitCode = result.passed ? 0 : 1;
    });
};

async function run(
  paths: string[],
  { init, accept, ...options }: VerifyOptions & { init?: string; accept: string[] },
  io: Io,
): Promise<VerifyResult> {
  if (init !== undefined && paths.length > 0) {
    throw new InputError("--init takes one document", "lc verify --init DOCUMENT");
  }
  if (init !== undefined) paths = [await draft(init, io)];
  for (const id of accept) {
    const { acceptRewording } = await import("../../lib/capsule/accept.ts");
    const accepted = await acceptRewording(paths, id);
    if (accepted.length === 0) io.err(`${id} holds as it is pinned: there is nothing to accept`);
    for (const { location, was, now } of accepted) {
      io.err(`Accepted ${id} (${location})\n    was: ${collapseSpace(was)}\n    now: ${collapseSpace(now)}`);
    }
  }
  const { verifyCapsules } = await import("../../lib/capsule/verify.ts");
  return await verifyCapsules(paths, { ...options, progress: io.progress });
}

async function draft(document: string, io: Io): Promise<string> {
  const { draftCapsule } = await import("../../lib/capsule/draft.ts");
  const { path, promises, leftOut } = await draftCapsule(document);
  io.err(
    `Wrote ${displayPath(path)} with ${count(promises, "promise")}. Read it, and delete those that may change freely`,
  );
  if (leftOut > 0) io.err(`Left out ${leftOut} more: lc verify ${shellQuote(displayPath(path))} --coverage`);
  return path;
}
