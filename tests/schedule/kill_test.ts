import assert from "node:assert/strict";
import { dirname } from "node:path";
import { stateFolder } from "../../lib/system/places.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { momentsIn, runUntil } from "../support/killing.ts";
import { projectTest } from "../support/project.ts";
import { define, runHere, runNames } from "./support.ts";

const FINDINGS = 2000;

projectTest(
  "a run that is killed at any moment leaves the baseline whole and the next run working",
  async (p) => {
    const report = Array.from({ length: FINDINGS }, (_, at) => `f${at}.py:1: finding ${at}\n`).join("");
    // The runs in this process then need the very lock that a killed one held.
    p.env.XDG_STATE_HOME = dirname(stateFolder());
    define(p, { keep: 2 });
    await runHere(p, report);
    const runOnce = (moment) => runUntil(p, ["lc", "schedule", "run", "weekly"], ".claude/loops/weekly", moment);
    const whole = await runOnce();
    assert.equal(whole.code, 0, whole.stderr);
    let killed = 0;
    for (const moment of [...await momentsIn(whole, fuzzing(6)), { ms: 0 }]) {
      const { status, run, persisting } = await runHere(p);
      // Each run that was published has aged every finding by one.
      assert.deepEqual([status, persisting.length, persisting.at(-1).age], ["complete", FINDINGS, run]);
      assert.deepEqual([runNames(p).length, p.read(".claude/loops/weekly/latest").trim()], [
        2,
        runNames(p)[1],
      ]);
      if ((await runOnce(moment)).isKilled) killed++;
    }
    assert.ok(killed > 0);
  },
);
