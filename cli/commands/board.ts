import { InputError } from "../../lib/errors.ts";
import { overtakenBy, publish, send } from "../../lib/job/bulletins.ts";
import { claim, release } from "../../lib/job/claims.ts";
import { openForStep } from "../../lib/job/find.ts";
import { printAssignment } from "../assignment.ts";
import { type Define, describe, someText } from "../command.ts";
import { jobFlag, jsonFlag, roleFlag, splitIds } from "../shared_flags.ts";
import { printWarnings } from "../step_output.ts";

export const define: Define = (command, io) => {
  const done = (json: boolean | undefined, value: object, text: string): void => json ? io.json(value) : io.out(text);
  describe(command, {
    examples: ["lc board claim T3 --as api"],
    summary: "Claim items and share facts, as one of several workers",
    details: "The board is a few files in the job's folder. A role is any name that a worker gives itself with --as.",
  });

  describe(command.command("claim"), {
    examples: ["lc board claim T3 --as api"],
    summary: "Claim an item by its id",
  })
    .argument("<id>", "the item")
    .addOption(roleFlag().makeOptionMandatory()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, { as: role, job, json }) =>
      printAssignment(await claim(openForStep({ job }), id, role), json, io)
    );

  describe(command.command("release"), {
    examples: ["lc board release T3 --as api", 'lc board release T3 --force --reason "the worker died"'],
    summary: "Give a claimed item back",
  })
    .argument("<id>", "the item")
    .option("--force", "free an item that another role holds; the report lists this")
    .option("--reason <text>", "why it has to be freed; --force needs it", someText)
    .addOption(roleFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, { as: role, force, reason, job, json }) => {
      if (force && reason === undefined) throw new InputError("--force needs --reason");
      await release(openForStep({ job }), id, { role, forcedReason: force && reason });
      done(json, { id }, `Released ${id}`);
    });

  describe(command.command("publish"), {
    examples: [
      'lc board publish --as api --fact "Prices are in cents" --evidence src/price.ts:4 --cause-by T2 --scope T3 T5',
    ],
    summary: "Publish a bulletin: a fact that other workers need",
    details: "The verdict of each item in its --scope has to name the bulletin with --seen. A bulletin with no scope " +
      "is shown to every worker, and binds none.",
  })
    .requiredOption("--fact <text>", "the fact, in a sentence", someText)
    .requiredOption("--evidence <citation>", "where a reader can see it, such as path:line", someText)
    .requiredOption("--cause-by <text>", "the item or step that brought it to light", someText)
    .option("--scope <id...>", "the items whose verdicts have to take it into account")
    .option(
      "--supersedes <bulletin>",
      "the earlier bulletin that it replaces; its scope carries over unless you give one",
      someText,
    )
    .option("--id <id>", "its id (default: the next B-n)", someText)
    .addOption(roleFlag().makeOptionMandatory()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ as: role, scope = [], job, json, ...bulletin }) => {
      const id = await publish(openForStep({ job }), { ...bulletin, role, scope: splitIds(scope) });
      const overtaken = overtakenBy(openForStep({ job }), id);
      printWarnings(overtaken.map((item) => `${item} has a verdict: record it again with --seen ${id}`), io);
      done(json, { id, overtaken }, `Published ${id}`);
    });

  describe(command.command("send"), {
    examples: ["lc board send PUBLISHED:B-1 --as api --to ui"],
    summary: "Send another worker a short message",
    details: "A role may send 8. A CONTRADICTS message fails the gate until `lc decide --affects` names its id.",
  })
    .argument("[type]", 'NEED:<role>, CONTRADICTS:<id> or PUBLISHED:<bulletin>, with an optional "# remark"')
    .option("--type <type>", "the same as the argument")
    .requiredOption("--to <role>", "the role that gets the message", someText)
    .addOption(roleFlag().makeOptionMandatory()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (given, { as: from, to, type = given ?? "", job, json }) => {
      await send(openForStep({ job }), from, to, type);
      done(json, { from, to, type }, `Sent ${type} to ${to}`);
    });
};
