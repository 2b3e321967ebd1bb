import assert from "node:assert/strict";
import { loadSchedule } from "../../lib/schedule/definition.ts";
import { machineId } from "../../lib/schedule/registry.ts";
import { readFindings, recentRuns } from "../../lib/schedule/runs.ts";
import { projectTest } from "../support/project.ts";
import { changes, diffPaths, rerun, runHere, runNames, tickAt } from "./support.ts";

const FOLDER = ".claude/loops/weekly";

function restore(p) {
  p.copyFixture("formats/1/schedule");
  p.copyFixture("formats/1/schedule/weekly", FOLDER);
  p.env.LOOP_NOW = "2027-01-25T10:00:00Z";
}

projectTest("a schedule stored in format 1 goes on from where it was", async (p) => {
  restore(p);
  const delta = await rerun(p, "app.py:1: unused os\napp.py:2: unused sys\nold.py:3: bare except\n", 1);
  assert.deepEqual(changes(delta), {
    regressed: ["bare except"],
    persisting: ["unused os"],
    suppressed: ["unused sys"],
  });
  assert.deepEqual([delta.run, delta.persisting[0].id, delta.persisting[0].age], [4, "9591d029e301", 3]);
  const { runs } = await p.json("schedule", "report", "weekly");
  assert.deepEqual(runs.map(({ status }) => status), ["baseline", "complete", "failed", "complete"]);
});

projectTest("a suppression stored in format 1 holds in a clone that has no runs", async (p) => {
  restore(p);
  p.remove(`${FOLDER}/runs`);
  assert.deepEqual(changes(await rerun(p, "app.py:2: unused sys\n")), { suppressed: ["unused sys"] });
});

projectTest("a registration stored in format 1 is run by a tick", async (p) => {
  restore(p);
  // Installed triggers and registrations go by this name.
  assert.equal(machineId({ root: "/project", name: "weekly" }), "lc-weekly-c34b51f5f9f4");
  const stored = JSON.parse(p.read("registration.json"));
  const registration = { ...stored, root: p.root, env: { ...stored.env, HOME: p.env.HOME } };
  p.env.XDG_STATE_HOME = p.path("../state");
  p.write(`../state/lc/schedules/${machineId(registration)}.json`, JSON.stringify(registration));
  p.write("findings.txt", "");
  await tickAt(p, p.env.LOOP_NOW);
  assert.equal(runNames(p).length, 4);
  assert.match(p.read("told.txt"), /2 fixed/);
});

projectTest("a newer format is refused by name", async (p) => {
  for (const file of ["schedule.jsonc", "suppressions.jsonl", "runs/2-20270111T091700Z/run.json"]) {
    restore(p);
    p.write(`${FOLDER}/${file}`, p.read(`${FOLDER}/${file}`).replace(/"format": ?1/, '"format": 99'));
    await assert.rejects(async () => await runHere(p, ""), new RegExp(`${file}.*format version 99 is newer`));
  }
});

/** Restores a schedule as the release with that format stored it, and gives the findings of its last run. */
function restoreScanner(p, name, format = 1) {
  p.copyFixture("schedule/scanned");
  p.copyFixture(`formats/${format}/scanners/${name}`, `.claude/loops/${name}`);
  return readFindings(recentRuns(loadSchedule(p.root, name).folder).complete);
}

const history = ({ id, age, since }, runs = 0) => `${id} ${age + runs} ${since}`;
const open = ({ persisting, suppressed }) => [...persisting, ...suppressed].map((one) => history(one)).sort();

projectTest("stored findings keep their id and age, though they are now described in another way", async (p) => {
  for (const [name, format] of [["lint", 1], ["security", 1], ["security", 2]]) {
    const stored = restoreScanner(p, name, format);
    const first = recentRuns(p.path(`.claude/loops/${name}`)).complete.folder;
    for (const runs of [1, 2]) {
      const delta = await runHere(p, undefined, name);
      assert.deepEqual(Object.keys(changes(delta)), ["persisting", "suppressed"]);
      assert.deepEqual(open(delta), stored.map((one) => history(one, runs)).sort());
      assert.deepEqual(open(await diffPaths(p, first, delta.folder)), open(delta));
    }
    p.remove(".claude");
  }
});

projectTest("a linter's finding of format 1 is fixed, and comes back, under its own id", async (p) => {
  const [os, sys, x] = restoreScanner(p, "lint").map(({ id }) => id);
  const report = p.read("lint.txt");
  p.write("lint.txt", report.replace(/<testcase[^]*?<\/testcase>/, ""));
  const ids = (delta, ...buckets) => buckets.map((bucket) => delta[bucket].map(({ id }) => id));
  assert.deepEqual(ids(await runHere(p, undefined, "lint"), "fixed", "suppressed", "persisting"), [[os], [sys], [x]]);
  p.write("lint.txt", report);
  assert.deepEqual(ids(await runHere(p, undefined, "lint"), "regressed", "new"), [[os], []]);
});

projectTest("a SARIF finding of format 1 stays open while its tool is missing", async (p) => {
  restoreScanner(p, "security");
  const { runs: [scan] } = JSON.parse(p.read("security.txt"));
  p.write("security.txt", JSON.stringify({ runs: [{ ...scan, results: scan.results.slice(1) }] }));
  assert.deepEqual(changes(await runHere(p, undefined, "security")), {
    fixed: ["eval is used"],
    persisting: ["a key is committed"],
    suppressed: ["input is not checked"],
  });
});

projectTest("what format 1 took for findings of their own leaves the list", async (p) => {
  const broken = restoreScanner(p, "tests")[2];
  const tests = await runHere(p, undefined, "tests");
  assert.deepEqual([open(tests), changes(tests).fixed], [
    [history(broken, 1)],
    Array(2).fill("shop › TestRetried: Failed"),
  ]);
  const errors = restoreScanner(p, "types").filter(({ message }) => message.startsWith("error"));
  const types = await runHere(p, undefined, "types");
  assert.deepEqual([open(types), types.fixed, types.new], [errors.map((one) => history(one, 1)).sort(), [], []]);
});

projectTest("in a clone, a suppression of format 1 holds for its own finding and no other", async (p) => {
  for (const [name, suppressed] of [["security", "input is not checked"], ["lint", "`sys` imported but unused"]]) {
    restoreScanner(p, name);
    p.remove(`.claude/loops/${name}/runs`);
    assert.deepEqual(changes(await runHere(p, undefined, name)).suppressed, [suppressed]);
  }
  p.remove(".claude/loops/lint/runs");
  p.replace("lint.txt", "`sys`", "`re`");
  assert.deepEqual((await runHere(p, undefined, "lint")).suppressed, []);
});
