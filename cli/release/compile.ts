import { join } from "node:path";
import { bundle, compile, PROJECT } from "./build.ts";
import { runTask } from "./task.ts";

await runTask(async (io) => {
  const name = Deno.build.os === "windows" ? "dist/lc.exe" : "dist/lc";
  const route = await compile(await bundle(join(PROJECT, "dist/bundle")), join(PROJECT, name));
  io.out(`Wrote ${name} with ${route}`);
});
