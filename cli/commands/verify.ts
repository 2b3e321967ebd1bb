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
  describe(command, {
    examples: [
      "lc verify --base main",
      "lc verify --init .claude/skills/deploy",
      "lc verify",
      "lc verify .claude/skills/deploy --blame",
    ],
    summary: "Check that skills and commands still keep their promises",
    details: "With --base, it reports the rules, commands and limits that an edit removed or weakened, and needs no " +
      'set-up. To accept such an edit, put "Lc-Waive: FILE reason" in a commit message. Without --base, it ' +
      "checks capsules: files that pin the promises of a document, which --init drafts. Both show that a " +
      "promise is written, not that a model obeys it.",
  })
    .argument("[paths...]", "capsules, folders or documents (default: all in the project)")
    .addOption(
      new Option("--base <rev>", "report what the edits took away since your branch left this commit or branch")
        .argParser(someText).conflicts(["init", "runtime", "accept", "blame", "coverage"]),
    )
    .addOption(
      new Option(
        "--init <document>",
        "draft a capsule of up to 120 promises beside this document, or beside each one in this folder. " +
          "It overwrites nothing",
      )
        .conflicts(["runtime", "accept"]),
    )
    .option(
      "--redraft",
      "with --init, update a capsule that exists: drop the pins that fail, and pin what is new. " +
        "Your forbid and require checks stay",
    )
    .option("--runtime <file>", "check this file instead of the capsule's main document, its runtime", someText)
    .addOption(
      new Option(
        "--accept <id>",
        "pin the new wording of this promise, unless it is gone or says the opposite (repeatable)",
      ).argParser(repeated).conflicts(
        "runtime",
      ),
    )
    .option("--at <place>", "with --accept: the line of the new wording, or some of its words", someText)
    .option("--blame", "name the commit at which each broken promise stopped holding")
    .option("--coverage", "list the documents' promises that no check covers")
    .option("--strict", "fail on warnings too")
    .option("--out <file>", "also write a report: .json, .sarif or .xml for JUnit (repeatable)", repeated)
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
