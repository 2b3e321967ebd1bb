// `deno task install` builds lc into ~/.local/bin, or into LC_INSTALL_DIR.
import { delimiter, dirname, join, resolve } from "node:path";
import { readBytes, writeAtomic } from "../../lib/system/files.ts";
import { homeFolder } from "../../lib/system/places.ts";
import { bundle, compile, PROGRAM, PROJECT } from "./build.ts";
import { runTask } from "./task.ts";

await runTask(async (io) => {
  const installed = resolve(Deno.env.get("LC_INSTALL_DIR") || join(homeFolder(), ".local/bin"), PROGRAM);
  const built = join(PROJECT, "dist", PROGRAM);
  const route = await compile(await bundle(join(PROJECT, "dist/bundle")), built);
  writeAtomic(installed, readBytes(built));
  if (Deno.build.os !== "windows") Deno.chmodSync(installed, 0o755);
  io.out(`Installed ${installed}, built with ${route}`);
  const searched = (Deno.env.get("PATH") ?? "").split(delimiter).map((folder) => resolve(folder));
  if (!searched.includes(dirname(installed))) io.out(`next: add ${dirname(installed)} to your PATH`);
});
