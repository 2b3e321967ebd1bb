import assert from "node:assert/strict";
import { allCommands } from "../../cli/release/generated.ts";
import { hintForJob, JOB_COMMANDS } from "../../lib/job_hint.ts";
import { shellQuote } from "../../lib/shell.ts";

Deno.test("each command of a hint names the job once", () => {
  for (
    const [hint, expected] of [
      ["lc green T1", "lc green --job 'a b' T1"],
      ["make the change, then lc green T1", "make the change, then lc green --job 'a b' T1"],
      ["It's open: `lc red T1` or `lc status`", "It's open: `lc red --job 'a b' T1` or `lc status --job 'a b'`"],
      ["Run `lc board claim T1 --as ui`", "Run `lc board claim --job 'a b' T1 --as ui`"],
      ["See `lc status --job audit`", "See `lc status --job audit`"],
      ["`lc extract` lists them", "`lc extract` lists them"],
    ]
  ) {
    assert.equal(hintForJob(hint, "a b"), expected);
    assert.equal(hintForJob(hint, undefined), hint);
  }
});

Deno.test("a claim or a check that mentions lc stays as its author wrote it", () => {
  for (const text of ["Document `lc gate`", "grep -q 'run lc status' README.md", 'It\'s "lc red" and lc green']) {
    const add = (job) => `Run \`lc amend${job} --add ${shellQuote(text)}\`, then \`lc sync${job}\``;
    assert.equal(hintForJob(add(""), "shop"), add(" --job shop"));
  }
});

Deno.test("hints know every command that works on a job", async () => {
  const withJob = (await allCommands()).filter(({ flags }) => flags.some(({ term }) => term === "--job <name>"));
  assert.deepEqual(JOB_COMMANDS.map((name) => `lc ${name}`).sort(), withJob.map(({ path }) => path).sort());
});
