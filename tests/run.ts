// `deno task test [FILE...]`. The CLI is bundled once, since hundreds of tests start it.
import { join } from "node:path";
import { bundle, PROJECT } from "../cli/release/build.ts";

const folder = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "lc-tests-" }));
const env = {};
if (!Deno.env.get("LC_BIN")) {
  const entry = await bundle(join(folder, "bundle"));
  const launcher = join(folder, "lc");
  const run = `'${Deno.execPath()}' run -A --no-config --no-lock '${entry}'`;
  Deno.writeTextFileSync(launcher, `#!/bin/sh\nDENO_DIR='${folder}/deno' exec ${run} "$@"\n`, {
    mode: 0o755,
  });
  env.LC_BIN = launcher;
}
const chosen = Deno.args.length > 0 ? Deno.args : ["--doc", "tests", "mod.ts"];
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--no-check", "--parallel", ...chosen],
  cwd: PROJECT,
  // Tests that call the library in this process keep their state out of the real home too.
  env: { ...env, XDG_STATE_HOME: join(folder, "state") },
}).spawn().status;
Deno.removeSync(folder, { recursive: true });
Deno.exit(code);
