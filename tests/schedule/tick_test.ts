import assert from "node:assert/strict";
import { keepTicking } from "../../lib/schedule/audit/tick.ts";
import { until } from "../support/processes.ts";
import { projectTest } from "../support/project.ts";
import { rerun, runNames, SCANNER, scans, tickAt, weekly } from "./support.ts";

const DEFINITION = ".claude/loops/weekly/schedule.jsonc";
const LATER = "2027-01-12T12:00:00Z";
/** Counts its runs, and goes on while the file `hold` exists. */
const HELD = "echo >> ../scans; while test -e ../hold; do sleep 0.05; done";

projectTest("a tick runs what is due, and missed slots become one run", async (p) => {
  await weekly(p, "", "--at", "09:00", "--tz", "Asia/Kolkata");
  const expected = {
    "01-11T03:29": 1,
    "01-11T03:30": 2,
    "01-11T04:00": 2,
    "03-03T00:00": 3,
    "03-03T00:15": 3,
  };
  for (const [time, count] of Object.entries(expected)) {
    await tickAt(p, `2027-${time}:00Z`);
    assert.equal(scans(p), count, time);
  }
});

projectTest("a tick finds the scanner on the PATH that the schedule was made with", async (p) => {
  p.stub("my-scanner", "echo >> ../scans");
  await weekly(p, "", "--run", "my-scanner");
  await p.lc("schedule", "tick", { env: { PATH: "/usr/bin:/bin", LOOP_NOW: LATER } });
  assert.equal(scans(p), 2);
});

projectTest("a clone runs nothing by itself until it is registered", async (p) => {
  await weekly(p, "");
  p.env.HOME = p.path("../other home");
  await rerun(p, "");
  await tickAt(p, LATER);
  assert.equal(scans(p), 2);
  assert.match((await p.lc("schedule", "list")).stderr, /lc schedule register weekly/);
  assert.ok((await p.lc("schedule", "register", "weekly", "--via", "none")).stdout.includes(SCANNER));
  await tickAt(p, LATER);
  assert.equal(scans(p), 3);
});

projectTest("a command that a pull changed is reported, and runs only after a run by hand", async (p) => {
  await weekly(p, "", "--notify", "cat >> ../told");
  p.replace(DEFINITION, SCANNER, "echo >> ../pulled");
  p.replace(DEFINITION, "cat >> ../told", "touch ../pulled-notify");
  assert.match((await tickAt(p, LATER)).stderr, /does not run it: echo >> \.\.\/pulled\n[^]*pulled-notify/);
  assert.ok(!p.exists("../pulled") && !p.exists("../pulled-notify"));
  assert.match(p.read("../told"), /lc schedule run weekly/);
  const [{ warnings }] = (await p.json("schedule", "list")).schedules;
  assert.deepEqual(warnings.map(({ code }) => code), ["command-not-pinned", "command-not-pinned"]);

  await rerun(p, "");
  await tickAt(p, "2027-02-01T12:00:00Z");
  assert.equal(p.read("../pulled"), "\n\n");
});

projectTest("deleted and broken projects do not stop the others, and are reported once", async (p) => {
  await weekly(p, "", "--name", "z-sound");
  for (const name of ["broken", "deleted"]) {
    p.write(`../${name}/.git/HEAD`, "");
    await p.lc(
      "schedule",
      "daily",
      "--name",
      name,
      "--run",
      "true",
      "--notify",
      "cat >> ../told",
      "--via",
      "none",
      { cwd: `../${name}` },
    );
  }
  p.write("../broken/.claude/loops/broken/schedule.jsonc", "<<<<<<< HEAD");
  p.remove("../deleted");
  p.write("../home/.local/state/lc/schedules/lc-a-damaged.json", "{");

  const { stderr } = await tickAt(p, LATER);
  assert.equal(scans(p), 2);
  assert.match(stderr, /lc-a-damaged\.json[^]*schedule\.jsonc:1[^]*lc schedule remove deleted/);
  assert.doesNotMatch((await tickAt(p, LATER)).stderr, /Cannot run/);
  assert.match(p.read("../told"), /^Cannot run "broken".*\n$/);
  await p.lc("schedule", "remove", "deleted");
  assert.ok(!p.exists("../deleted"));
  assert.deepEqual((await p.json("schedule", "list")).schedules.map(({ name }) => name), [
    "z-sound",
    "broken",
  ]);
});

projectTest("runs never overlap", async (p) => {
  await weekly(p, "", "--run", HELD);
  p.write("../hold", "");
  const first = tickAt(p, LATER);
  await until(() => scans(p) === 2);
  await tickAt(p, LATER);
  assert.match((await rerun(p, "", 2)).reason, /already running/);
  p.remove("../hold");
  await first;
  assert.deepEqual([scans(p), runNames(p).length], [2, 2]);
}, { endToEnd: true });

projectTest("list shows the last run, the next, and what is overdue", async (p) => {
  await weekly(p, "a.py:1: one\n");
  const list = async (time) => (await p.lc("schedule", "list", { env: { LOOP_NOW: time } })).stdout;
  assert.match(
    await list("2027-01-11T09:30:00Z"),
    /^weekly\n[^]*Mon 2027-01-04 12:00[^]*1 finding[^]*Mon 2027-01-11 09:17/,
  );
  assert.match(await list(LATER), /^weekly {2}OVERDUE/);
  p.write("findings.txt", "garbage");
  await tickAt(p, LATER);
  assert.match(await list(LATER), /OVERDUE[^]*FAILED[^]*last good {2}Mon 2027-01-04[^]*Mon 2027-01-18/);
});

projectTest("the daemon passes over a schedule that is running, runs the others, and stops on SIGTERM", async (p) => {
  await weekly(p, "", "--run", HELD);
  await p.lc("schedule", "daily", "--name", "z-next", "--run", "echo >> ../next", "--via", "none");
  p.write("../hold", "");
  const byHand = rerun(p, "");
  await until(() => scans(p) === 2);
  const daemon = p.spawn(["lc", "schedule", "daemon"], { env: { LOOP_NOW: LATER } });
  try {
    await until(() => p.read("../next").length === 2);
  } finally {
    daemon.kill("SIGTERM");
    p.remove("../hold");
    await byHand;
  }
  assert.equal((await daemon.output()).code, 143);
  await tickAt(p, LATER);
  assert.equal(runNames(p).length, 3);
}, { endToEnd: true });

Deno.test("the daemon goes on ticking, and tells of a problem once while it lasts", async () => {
  const [broken, ran] = [{ problem: "broken" }, { outcome: "ran" }];
  const ticks = [[broken], [broken, ran], [], [ran, broken]];
  const events = keepTicking(async function* () {
    yield* ticks.shift();
  }, 1);
  for (const expected of [broken, ran, ran, broken]) assert.equal((await events.next()).value, expected);
});
