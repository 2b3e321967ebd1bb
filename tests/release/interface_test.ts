import assert from "node:assert/strict";
import { Io } from "../../cli/io.ts";
import { buildProgram } from "../../cli/program.ts";
import { allCommands, generatedFiles, publicNames, releasedNames } from "../../cli/release/generated.ts";
import * as library from "../../mod.ts";
import { REPOSITORY } from "../support/project.ts";

Deno.test("no command, flag, finding code or export has disappeared", async () => {
  const today = new Set(publicNames(await allCommands()));
  assert.deepEqual(releasedNames().filter((name) => !today.has(name)), []);
  assert.deepEqual(Object.keys(library).filter((name) => !today.has(`export ${name}`)), []);
});

Deno.test("the reference pages and the snapshot of the interface are current", async () => {
  for (const [path, content] of Object.entries(await generatedFiles())) {
    assert.ok(
      Deno.readTextFileSync(`${REPOSITORY}/${path}`) === content,
      `${path} is stale: run deno task docs`,
    );
  }
});

Deno.test("the help of every command and subcommand opens with an example of it", async () => {
  const lacking = (command, path) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => help += text }).outputHelp();
    const examples = /^Examples?:\n((?: {2}.+\n)+)/.exec(help)?.[1] ?? "";
    const below = command.commands.flatMap((child) => lacking(child, `${path} ${child.name()}`));
    return examples.includes(path) ? below : [path, ...below];
  };
  assert.deepEqual(lacking(await buildProgram(new Io([])), "lc"), []);
});
