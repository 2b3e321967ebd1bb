import { red } from "../../lib/steps/red.ts";
import { type Define, describe, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag, printStep } from "../job_flags.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Run an item's check before the change: it has to fail",
    "lc red T1 -- pytest tests/test_cart.py -k discount",
    "lc red T2 -- '! grep -rq legacy_total src'",
  )
    .usage("<id> [options] -- <check>")
    .argument("<id>", "the item")
    .addOption(jobFlag())
    .addOption(jsonFlag())
    .action(async (id, { job, json }) => {
      const check = io.trailing.length > 0 ? trailingCommand(io, `lc red ${id} -- <check>`) : undefined;
      printStep(await red({ id, job, command: check, progress: io.progress }), json, io);
    });
};
