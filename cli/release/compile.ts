import { join } from "node:path";
import { bundle, compile, PROGRAM, PROJECT } from "./build.ts";
import { runTask } from "./task.ts";

await runTask(async (io) => {
  const name = `dist/${PROGRAM}`;
  const route = await compile(await bundle(join(PROJECT, "dist/bundle")), join(PROJECT, name));
  io.out(`Wrote ${name} with ${route}`);
});
