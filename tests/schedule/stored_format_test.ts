import assert from "node:assert/strict";
import { machineId } from "../../lib/schedule/registry.ts";
import { projectTest } from "../support/project.ts";
import { changes, rerun, runNames, tickAt } from "./support.ts";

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
    p.write(`${FOLDER}/${file}`, p.read(`${FOLDER}/${file}`).replace(/"format": ?1/, '"format": 2'));
    assert.match((await rerun(p, "", 2)).reason, new RegExp(`${file}.*format version 2 is newer`));
  }
});
