// `deno task release [--this-machine]` writes the archives and their checksums to dist/release.
import { join } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { TARGETS, writeRelease } from "./archives.ts";
import { bundle, compile, PROJECT } from "./build.ts";
import { runTask } from "./task.ts";

const FOLDER = "dist/release";

await runTask(async (io) => {
  const stray = Deno.args.find((word) => word !== "--this-machine");
  if (stray !== undefined) {
    throw new InputError(`Unknown argument ${stray}`, "deno task release [--this-machine]");
  }
  const targets = Deno.args.length > 0 ? [Deno.build.target] : TARGETS;
  const entry = await bundle(join(PROJECT, "dist/bundle"));
  await writeRelease(join(PROJECT, FOLDER), targets, async (target, output) => {
    io.out(`Built ${target} with ${await compile(entry, output, targets === TARGETS ? target : undefined)}`);
  });
  io.out(
    targets === TARGETS
      ? `Wrote ${FOLDER}`
      : `Wrote ${FOLDER} for this machine alone: a full release has ${TARGETS.length} archives`,
  );
});
