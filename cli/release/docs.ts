// `deno task docs` writes the reference pages, and adds new public names to the snapshot of the interface.
import { join } from "node:path";
import { writeAtomic } from "../../lib/system/files.ts";
import { PROJECT } from "./build.ts";
import { generatedFiles } from "./generated.ts";
import { runTask } from "./task.ts";

await runTask(async (io) => {
  for (const [path, content] of Object.entries(await generatedFiles())) {
    writeAtomic(join(PROJECT, path), content);
    io.out(`Wrote ${path}`);
  }
});
