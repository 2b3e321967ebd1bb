import { InputError } from "../../lib/errors.ts";
import { overtakenBy, publish, send } from "../../lib/job/bulletins.ts";
import { claim, release } from "../../lib/job/claims.ts";
import { openForStep } from "../../lib/job/find.ts";
import { printAssignment } from "../assignment.ts";
import { type Define, describe, someText } from "../command.ts";
import { jobFlag, jsonFlag, printWarnings, roleFlag, splitIds } from "../job_flags.ts";

export const define: Define = (command, io) => {
  const done = (json: boolean | undefined, value: object, text: string): void => json ? io.json(value) : io.out(text);
  describe(command, "Write to the board that several workers share", "lc board claim T3 --as api");

  describe(command.command("claim"), "Claim a given item", "lc board claim T3 --as api")
    .argument("<id>", "the item")
    .addOption(roleFlag().makeOptionMandatory()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, { as: role, job, json }) =>
      printAssignment(await claim(openForStep({ job }), id, role), json, io)
    );

  describe(
    command.command("release"),
    "Give an item back",
    "lc board release T3 --as api",
    'lc board release T3 --force --reason "the worker died"',
  )
    .argument("<id>", "the item")
    .option("--force", "free an item that another role holds")
    .option("--reason <text>", "why, with --force", someText)
    .addOption(roleFlag()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (id, { as: role, force, reason, job, json }) => {
      if (force && reason === undefined) throw new InputError("--force needs --reason");
      await release(openForStep({ job }), id, { role, forcedReason: force && reason });
      done(json, { id }, `Released ${id}`);
    });

  describe(
    command.command("publish"),
    "Publish a fact that other workers need",
    'lc board publish --as api --fact "Prices are in cents" --evidence src/price.ts:4 --cause-by T2 --scope T3 T5',
  )
    .requiredOption("--fact <text>", "what is so", someText)
    .requiredOption("--evidence <citation>", "what shows it", someText)
    .requiredOption("--cause-by <text>", "the item or step that brought it to light", someText)
    .option("--scope <id...>", "the items whose verdicts have to take it into account")
    .option(
      "--supersedes <bulletin>",
      "the earlier bulletin that it replaces, and whose scope it keeps",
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

  describe(
    command.command("send"),
    "Send another role a typed message",
    "lc board send PUBLISHED:B-1 --as api --to ui",
  )
    .argument("[type]", "NEED:<role>, CONTRADICTS:<id> or PUBLISHED:<bulletin>")
    .option("--type <type>", "the same as the argument")
    .requiredOption("--to <role>", "the receiver", someText)
    .addOption(roleFlag().makeOptionMandatory()).addOption(jobFlag()).addOption(jsonFlag())
    .action(async (given, { as: from, to, type = given ?? "", job, json }) => {
      await send(openForStep({ job }), from, to, type);
      done(json, { from, to, type }, `Sent ${type} to ${to}`);
    });
};
