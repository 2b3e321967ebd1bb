import { mailboxAround, relay } from "../../lib/agent/review/relay.ts";
import { type Define, describe, repeated, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";
import { printStep } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc challenge T1 --with tests/test_cap.py -- pytest tests/test_cap.py"],
    summary: "Record a second check of an item's claim, written by someone other than the worker",
    details: "If it fails, the item is open again until it passes. If it passes now and fails on the code before the " +
      "work, the item is confirmed. One that passes on both, does not load or is flaky is refused. It runs " +
      "without the job's own tests, and every gate runs it again. The report calls it self-reported unless `lc " +
      "review` started its author.",
  })
    .usage("<id> [options] -- <check>")
    .argument("<id>", "the item")
    .option(
      "--with <file>",
      "a file that the check needs, such as its test file; the job keeps a copy (repeatable)",
      repeated,
    )
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, { job, json, with: files = [] }) => {
      const check = trailingCommand(io, `lc challenge ${id} --with <test file> -- <check>`);
      const request = { id, command: check, with: files, cwd: Deno.cwd() };
      const mailbox = mailboxAround(request.cwd);
      if (mailbox) return printStep(await relay(mailbox, request), json, io);
      const { challenge } = await import("../../lib/steps/challenge.ts");
      printStep(await challenge({ ...request, job, progress: io.progress }), json, io);
    });
};
