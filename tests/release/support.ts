import { writeRelease } from "../../cli/release/archives.ts";
import { lcPath } from "../support/project.ts";

/** A release in the project's scratch folder, whose program starts the `lc` under test. Gives its folder. */
export async function localRelease(p, targets = [Deno.build.target]) {
  const folder = p.path("../a release");
  await writeRelease(folder, targets, (target, output) => {
    Deno.writeTextFileSync(output, `#!/bin/sh\n# ${target}\nexec '${lcPath()}' "$@"\n`, { mode: 0o755 });
  });
  return folder;
}

/** Freezes a job of one item and finishes it with the given `lc`. Gives the seal. */
export async function finishJob(p, lc = "lc") {
  p.write("plan.md", "- [ ] T1 greeting.txt says hello\n");
  p.write("greeting.txt", "todo\n");
  await p.commit();
  const frozen = await p.sh(
    `${lc} init greeting --from plan.md --mode done --suite 'test -s greeting.txt' --json`,
  );
  await p.sh(
    `${lc} red T1 -- grep -q hello greeting.txt && echo hello > greeting.txt && ${lc} green T1`,
  );
  return JSON.parse(frozen).seal;
}
