import type { EditsResult } from "../../lib/capsule/edit/verify_edits.ts";
import type { VerifyOptions, VerifyResult } from "../../lib/capsule/verify.ts";
import { InputError, messageOf } from "../../lib/errors.ts";
import { exists, writeAtomic } from "../../lib/system/files.ts";
import { collapseSpace } from "../../lib/words.ts";
import { printCapsule, printDraft, printEdits } from "../capsule_output.ts";
import { type Define, describe, Option, repeated, someText } from "../command.ts";
import type { Io } from "../io.ts";

interface CapsuleFlags extends VerifyOptions {
  init?: string;
  redraft?: boolean;
  accept?: string[];
  at?: string;
}

export const define: Define = (command, io) => {
  describe(
    command,
    "Check that skills and commands still keep their promises",
    "lc verify --base main",
    "lc verify --init .claude/skills/deploy",
    "lc verify",
    "lc verify .claude/skills/deploy --blame",
  )
    .argument("[paths...]", "capsules, folders or documents (default: all in the project)")
    .addOption(
      new Option("--base <rev>", "report what the edits since this commit took away; needs no capsule")
        .argParser(someText).conflicts(["init", "runtime", "accept", "blame", "coverage"]),
    )
    .addOption(
      new Option("--init <document>", "draft a capsule beside this document, or beside each in this folder")
        .conflicts(["runtime", "accept"]),
    )
    .option("--redraft", "with --init: in a capsule that exists, drop the pins that fail and pin what is new")
    .option("--runtime <file>", "check this file in place of the capsule's runtime", someText)
    .addOption(
      new Option("--accept <id>", "pin this promise's new wording").argParser(repeated).conflicts("runtime"),
    )
    .option("--at <place>", "with --accept: the line of the new wording, or some of its words", someText)
    .option("--blame", "name the commit at which each broken promise stopped holding")
    .option("--coverage", "list the documents' promises that no check covers")
    .option("--strict", "fail on warnings too")
    .option("--out <file>", "also write a report: .json, .sarif or .xml (JUnit)", repeated)
    .option("--json", "print the result as JSON")
    .action(async (given, { base, out = [], json, ...flags }) => {
      const reports = await Promise.all(out.map(async (path) => {
        const { reportFormat } = await import("../../lib/capsule/report.ts");
        return { path, format: reportFormat(path) };
      }));
      const paths = [...given, ...io.trailing];
      let result: VerifyResult | EditsResult;
      try {
        checkUsage(paths, flags);
        result = base === undefined ? await checkCapsules(paths, flags, io) : await checkEdits(base, paths);
      } catch (error) {
        for (const { path, format } of reports) {
          if (exists(path)) writeAtomic(path, format.stale(messageOf(error)));
        }
        throw error;
      }
      for (const { path, format } of reports) writeAtomic(path, format.render(result));
      if (json) io.json(result);
      else if ("capsules" in result) { for (const capsule of result.capsules) printCapsule(capsule, io); }
      else printEdits(result, base!, io);
      io.exitCode = result.passed ? 0 : 1;
    });
};

function checkUsage(paths: string[], { init, redraft, accept, at }: CapsuleFlags): void {
  if (init !== undefined && paths.length > 0) {
    throw new InputError("--init takes one document or folder", "lc verify --init DOCUMENT");
  }
  if (redraft && init === undefined) {
    throw new InputError("--redraft needs --init", "lc verify --init DOCUMENT --redraft");
  }
  if (at !== undefined && accept?.length !== 1) {
    throw new InputError("--at needs one --accept", "lc verify --accept ID --at LINE");
  }
}

async function checkEdits(base: string, paths: string[]): Promise<EditsResult> {
  const { verifyEdits } = await import("../../lib/capsule/edit/verify_edits.ts");
  return await verifyEdits(base, { paths });
}

async function checkCapsules(
  paths: string[],
  { init, redraft, accept = [], at, ...options }: CapsuleFlags,
  io: Io,
): Promise<VerifyResult> {
  if (init !== undefined) {
    const { draftCapsules } = await import("../../lib/capsule/draft.ts");
    const drafts = await draftCapsules(init, redraft);
    for (const draft of drafts) printDraft(draft, io);
    paths = drafts.map(({ path }) => path);
  }
  for (const id of accept) {
    const { acceptRewording } = await import("../../lib/capsule/accept.ts");
    const accepted = await acceptRewording(paths, id, { at });
    if (accepted.length === 0) io.err(`${id} holds as it is pinned: there is nothing to accept`);
    for (const { location, was, now } of accepted) {
      io.err(`Accepted ${id} (${location})\n    was: ${collapseSpace(was)}\n    now: ${collapseSpace(now)}`);
    }
  }
  const { verifyCapsules } = await import("../../lib/capsule/verify.ts");
  return await verifyCapsules(paths, { ...options, progress: io.progress });
}
