import assert from "node:assert/strict";
import { shellBlocks, type } from "../support/pages.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";

const withoutHashes = (text) => text.replace(/(?<=seal |C-)[0-9a-f]+/g, "HASH");
const sortedLines = (text) => withoutHashes(text).trimEnd().split("\n").sort();

projectTest("the tutorial's commands print what it shows, and end in a reviewed, passed job", async (p) => {
  let cwd = ".";
  let last;
  for (const { commands, output } of shellBlocks(Deno.readTextFileSync(`${REPOSITORY}/docs/tutorial.md`))) {
    const exits = output?.includes("GATE FAILED") ? 1 : 0;
    for (const command of commands) {
      if (command.startsWith("cd ")) {
        cwd = command.slice("cd ".length);
        continue;
      }
      last = await type(p, command, { cwd, exits });
      assert.equal(last.code, exits, `${command}\n${last.all}`);
    }
    // A terminal interleaves stdout and stderr, and the test gets them apart.
    if (output) assert.deepEqual(sortedLines(last.all), sortedLines(output));
  }
  assert.match(last.stderr, /^GATE PASSED — 3 of 3 items .* 3 confirmed/m);
  assert.doesNotMatch(p.read(`${cwd}/ROADMAP.md`), /\[ \]/);
  assert.ok(p.exists(`${cwd}/.claude/loops/roadmap/REPORT.md`));
});
