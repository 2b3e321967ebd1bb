import assert from "node:assert/strict";
import { dirname } from "node:path";
import * as fc from "npm:fast-check@5.0.1";
import { sleep } from "../../lib/system/clock.ts";
import { stateFolder } from "../../lib/system/places.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";
import { define, rerun, runHere, runNames } from "./support.ts";

const FINDINGS = 2000;

projectTest(
  "a run that is killed at any moment leaves the baseline whole and the next run working",
  async (p) => {
    const report = Array.from({ length: FINDINGS }, (_, at) => `f${at}.py:1: finding ${at}\n`).join("");
    // The runs in this process then need the very lock that a killed one held.
    p.env.XDG_STATE_HOME = dirname(stateFolder());
    define(p, { keep: 2 });
    await runHere(p, report);
    const began = performance.now();
    await rerun(p, report);
    const took = performance.now() - began;
    const moments = await fc.sample(fc.noBias(fc.integer({ min: 0, max: 1100 })), fuzzing(10));
    let killed = 0;
    for (const [turn, thousandths] of [...moments, 0].entries()) {
      const { status, run, persisting } = await runHere(p);
      // Each run that was published has aged every finding by one.
      assert.deepEqual([status, persisting.length, persisting.at(-1).age], ["complete", FINDINGS, run]);
      assert.deepEqual([runNames(p).length, p.read(".claude/loops/weekly/latest").trim()], [
        2,
        runNames(p)[1],
      ]);

      const victim = p.spawn(["lc", "schedule", "run", "weekly"]);
      const ended = victim.output();
      // Writing takes a small part of a run, so every other kill is aimed at it.
      if (turn % 2 === 0) await Promise.race([sleep(took * thousandths / 1000), ended]);
      else await writing(p, ended, thousandths / 100);
      try {
        victim.kill("SIGKILL");
      } catch {
        // It has ended by itself.
      }
      if ((await ended).signal === "SIGKILL") killed++;
    }
    assert.ok(killed > 0);
  },
  { sanitizeOps: false },
);

/** Ends `ms` after the run first touches its folder of runs. */
async function writing(p, ended, ms) {
  const watcher = Deno.watchFs(p.path(".claude/loops/weekly/runs"), { recursive: false });
  const touched = (async () => {
    for await (const { kind } of watcher) if (kind === "create") return await sleep(ms);
  })();
  void ended.then(() => watcher[Symbol.dispose]());
  await touched;
}
