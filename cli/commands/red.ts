import { red } from "../../lib/steps/red.ts";
import { type Define, describe, optionalCommand } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";
import { printStep } from "../step_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc red T1 -- pytest tests/test_cart.py -k discount", "lc red T2 -- '! grep -rq legacy_total src'"],
    summary: "Run an item's check before the change, and record that it fails",
    details: "A check that passes already is refused, since it would say nothing about the work. After --, several " +
      "words are a program and its arguments, and one quoted word is a line for sh. Checks run in the " +
      "project's root. In a job from --from-job, the check defaults to the audit's.",
  })
    .usage("<id> [options] -- <check>")
    .argument("<id>", "the item")
    .addOption(jobFlag())
    .addOption(jsonFlag())
    .action(async (id, { job, json }) => {
      const check = optionalCommand(io, `lc red ${id} -- <check>`);
      printStep(await red({ id, job, command: check, progress: io.progress }), json, io);
    });
};
