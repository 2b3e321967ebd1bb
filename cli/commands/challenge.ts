import { mailboxAround, relay } from "../../lib/agent/review/relay.ts";
import { type Define, describe, repeated, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag, printStep } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Record a second check of an item's claim: if it fails, the item is open again",
    "lc challenge T1 --with tests/test_cap.py -- pytest tests/test_cap.py",
  )
    .usage("<id> [options] -- <check>")
    .argument("<id>", "the item")
    .option("--with <file>", "a file that the check needs, which is copied into the job (repeatable)", repeated)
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
