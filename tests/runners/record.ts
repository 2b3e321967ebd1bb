// `deno run -A tests/runners/record.ts [PREFIX]` records the runners' output again.
// PATH needs every program that recordings.ts names, and TOOLS the folder whose node_modules has Vitest.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { FIXTURES } from "../support/project.ts";
import { RECORDINGS } from "./recordings.ts";

const tools = Deno.env.get("TOOLS");
const scratch = Deno.realPathSync(Deno.makeTempDirSync());
Deno.symlinkSync(join(tools, "node_modules"), join(scratch, "node_modules"));
Deno.mkdirSync(join(FIXTURES, "runners/output"), { recursive: true });

for (const [project, commands] of Object.entries(RECORDINGS)) {
  const cwd = join(scratch, project);
  cpSync(join(FIXTURES, "runners/projects", project), cwd, { recursive: true });
  for (const [name, command] of Object.entries(commands)) {
    if (!name.startsWith(Deno.args[0] ?? "")) continue;
    const { stdout } = await new Deno.Command("sh", { args: ["-c", `exec 2>&1; ${command}`], cwd }).output();
    const output = new TextDecoder().decode(stdout)
      .replaceAll(cwd, "/project").replaceAll(tools, "/tools").replaceAll(scratch, "")
      .replaceAll(Deno.env.get("HOME"), "/home/user");
    Deno.writeTextFileSync(join(FIXTURES, "runners/output", `${name}.txt`), output);
  }
}
Deno.removeSync(scratch, { recursive: true });
