// `deno run -A tests/runners/record.ts [PATTERN]` records the runners' output again.
// PATH needs every program that recordings.ts names, and TOOLS the folder whose node_modules has Vitest and Playwright.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES } from "../support/project.ts";
import { RECORDINGS } from "./recordings.ts";

const wanted = new RegExp(Deno.args[0] ?? "");
const tools = Deno.env.get("TOOLS");
const scratch = Deno.realPathSync(Deno.makeTempDirSync());
Deno.symlinkSync(join(tools, "node_modules"), join(scratch, "node_modules"));
Deno.mkdirSync(join(FIXTURES, "runners/output"), { recursive: true });

// Runners print less for an agent or in CI, so they see none of the caller's other variables.
const KEPT = /^(PATH|HOME|JUNIT|JAVA_HOME|(CARGO|RUSTUP)_HOME|GO[A-Z]+|PYTEST_\w+)$/;
const env = {
  ...Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([name]) => KEPT.test(name))),
  LANG: "C.UTF-8",
};

/** Takes out what tells of the machine. */
const anonymous = (output, cwd) =>
  output.replaceAll(cwd, "/project").replaceAll(tools, "/tools").replaceAll(scratch, "")
    .replace(/(\.\.\/)+[\w/]*\/node_modules\//g, "../node_modules/")
    .replaceAll(Deno.env.get("HOME"), "/home/user")
    .replace(/ hostname="[^"]*"/g, ' hostname="host"').replace(/^ *<property name=.*\/>\n/gm, "");

for (const [project, commands] of Object.entries(RECORDINGS)) {
  const cwd = join(scratch, project);
  cpSync(join(FIXTURES, "runners/projects", project), cwd, { recursive: true });
  for (const [name, command] of Object.entries(commands).filter(([name]) => wanted.test(name))) {
    const args = ["-c", `exec 2>&1; ${command}`];
    const { stdout } = await new Deno.Command("sh", { args, cwd, env, clearEnv: true }).output();
    const output = anonymous(new TextDecoder().decode(stdout), cwd);
    Deno.writeTextFileSync(join(FIXTURES, "runners/output", `${name}.txt`), output);
  }
}
Deno.removeSync(scratch, { recursive: true });
