import assert from "node:assert/strict";
import { loadSchedule } from "../../lib/schedule/definition.ts";
import { InputError } from "../../lib/errors.ts";
import { suppress } from "../../lib/schedule/suppressions.ts";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import { changes, define, rerun, runHere, SCANNER, weekly } from "./support.ts";

projectTest("a schedule starts with a baseline, and says how to undo it", async (p) => {
  await p.commit();
  const { stdout } = await weekly(p, "a.py:1: unused\n", "--on", "tue", "--at", "06:00");
  assert.match(stdout, /baseline · 1 finding open[^]*Tue 2027-01-05 06:00 UTC[^]*lc schedule remove weekly/);
  assert.equal(p.read(".claude/loops/weekly/latest"), "1-20270104T120000Z\n");
  const { commit } = JSON.parse(p.read(".claude/loops/weekly/runs/1-20270104T120000Z/run.json"));
  assert.equal(commit, await p.commit().then(() => p.sh("git rev-parse HEAD~")));
  await rerun(p, "a.py:1: unused\n");
  assert.equal(await p.sh("git status --porcelain"), "");
});

projectTest("bad input, or a first run that fails, leaves nothing behind", async (p) => {
  const attempts = [
    [["weekly", "--run", "grep -n TODO /dev/null"], /\|\| test \$\? = 1/],
    [["weekly", "--run", "true", "--name", "../up"], /Cannot name/],
    [["weekly", "--run", "true", "--capsules"], /cannot be used with/],
    [["weekly", "--format", "sarif"], /without --run/],
    [["lst"], /hourly, daily/],
  ];
  for (const [words, said] of attempts) {
    assert.match((await p.lc("schedule", ...words, "--via", "none", { exits: 2 })).stderr, said);
  }
  assert.ok(!p.exists(".claude"));
  p.write(".claude", "a file in the way");
  await weekly(p, "", { exits: 2 });
  assert.deepEqual((await p.json("schedule", "list")).schedules, []);
  assert.equal((await p.json("schedule", "run", "weekly", { exits: 2 })).status, "failed");
});

projectTest("a changed command starts a new baseline, and a changed time does not", async (p) => {
  await weekly(p, "a.py:1: one\n");
  assert.match((await weekly(p, "a.py:1: two\n", "--at", "05:00")).stdout, /1 new · 1 fixed/);
  p.replace(".claude/loops/weekly/schedule.jsonc", SCANNER, "echo z.py:1: other");
  const delta = await runHere(p, "");
  assert.deepEqual([delta.status, changes(delta)], ["baseline", { persisting: ["other"] }]);
  assert.match(delta.reason, /new baseline/);
});

projectTest("a suppression holds through its last day, and can be ended early", async (p) => {
  define(p);
  const [{ id }] = (await runHere(p, "a.env:1: secret\n")).persisting;
  for (const bad of [[id, " "], ["nothing", "x"], [id, "x", "2027-02-30"], [id, "x", "2020-01-01"]]) {
    await assert.rejects(suppress(loadSchedule(p.root, "weekly"), ...bad), InputError);
  }
  p.env.LOOP_NOW = "2027-01-04T12:00:00Z";
  const command = (...words) => p.lc("schedule", "suppress", "weekly", id, ...words);
  await command({ exits: 2 });
  assert.match((await command("--reason", "a sample")).stdout, /2027-04-04/);
  p.env.LOOP_NOW = "2027-04-04T23:00:00Z";
  assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n")), { suppressed: ["secret"] });
  p.env.LOOP_NOW = "2027-04-05T01:00:00Z";
  assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n", 1)), { regressed: ["secret"] });

  await command("--reason", "still a sample");
  await p.lc("schedule", "unsuppress", "weekly", id);
  assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n")), { persisting: ["secret"] });
});

projectTest("--notify runs on a change or a failure, and at no other time", async (p) => {
  const { stdout } = await weekly(
    p,
    "a.py:1: one\n",
    "--notify",
    'cat >> ../told; echo "[$LOOP_STATUS]" >> ../told; exit 3',
    "--owner",
    "payments",
  );
  assert.match(stdout, /notifies +cat >> \.\.\/told/);
  await rerun(p, "a.py:2: one\n");
  assert.ok(!p.exists("../told"));
  assert.deepEqual(codes((await rerun(p, "")).warnings), ["notify-failed"]);
  await rerun(p, "garbage", 2);
  assert.match(
    p.read("../told"),
    /^weekly: 1 fixed[^]*owner: payments[^]*a\.py:2: one[^]*\[complete\]\nweekly: FAILED[^]*\[failed\]\n$/,
  );
});
