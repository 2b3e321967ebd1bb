import assert from "node:assert/strict";
import { remaining } from "../plan/support.ts";
import { projectTest } from "../support/project.ts";

const JOB = ".claude/loops/j";
const add = (p, claim, ...flags) => p.json("amend", "--add", claim, ...flags, "--reason", "found");

async function deliver(p, id, file = id) {
  p.write(`${file}.txt`, "text\n");
  await p.lc("green", id, "--", `test -s ${file}.txt`);
}

async function start(p) {
  p.write("PLAN.md", "- [ ] T1 Write it down\n");
  await p.commit();
  await p.lc("init", "j", "--from", "PLAN.md", "--mode", "done", "--suite", "test -f PLAN.md");
  await deliver(p, "T1");
  await p.lc("gate");
  await p.commit();
}

/** Does each piece of work on a branch of its own from main, and gives what each returned. */
async function onBranches(p, works) {
  const results = [];
  for (const [name, work] of Object.entries(works)) {
    await p.sh(`git checkout -q -b ${name} main`);
    results.push(await work());
    await p.commit();
  }
  return results;
}

projectTest("two branches merge their records, reports and amendments, to one seal in either direction", async (p) => {
  await start(p);
  const work = (name, exits) => async () => {
    const added = await add(p, `Write about ${name}`);
    const { id } = await p.json("decide", "--question", `${name}?`, "--resolution", "yes");
    if (exits === 0) await deliver(p, added.id, name);
    await p.lc("gate", { exits });
    return { ...added, decision: id };
  };
  const [a, b] = await onBranches(p, { a: work("a", 0), b: work("b", 1) });
  assert.ok(a.id !== b.id && a.decision !== b.decision);
  await p.sh("git checkout -q -b ab a && git merge -q b -m merge");
  const { seal } = await p.json("status");
  await p.sh("git checkout -q b && git merge -q a -m merge");
  assert.equal((await p.json("status")).seal, seal);
  assert.deepEqual(await remaining(p), [b.id]);
  await deliver(p, b.id, "b");
  for (const pin of [a.seal, seal]) assert.match((await p.json("gate", "--seal", pin)).exitLine, /3 of 3/);
  assert.equal(p.read(".claude/loops/INDEX.md").match(/\[j\]/g).length, 1);

  await p.lc("amend", "--carry", "local.json", "--reason", "read by tests");
  assert.equal((await p.json("gate", "--seal", seal, { exits: 1 })).findings[0].code, "seal-differs");
  p.write(`${JOB}/seals.jsonl`, p.read(`${JOB}/seals.jsonl`).replace(/.*Write about a.*\n/, ""));
  assert.match((await p.json("status")).warnings[0], /seals.jsonl was edited/);
});

projectTest("one id on two branches is one item for one claim, and two open items for two", async (p) => {
  await start(p);
  const work = (name) => async () => {
    await add(p, "Write the same", "--id", "SAME");
    await add(p, `Write about ${name}`, "--id", "X");
    await deliver(p, "X", name);
  };
  await onBranches(p, { a: work("a"), b: work("b") });
  await p.sh("git merge -q a -m merge");
  const open = (await p.json("status")).remaining;
  assert.deepEqual(open.map(({ claim }) => claim).sort(), ["Write about a", "Write about b", "Write the same"]);
  for (const { id, claim } of open) await deliver(p, id, claim.split(" ").at(-1));
  assert.match((await p.json("gate")).exitLine, /4 of 4 items/);
});

projectTest("a row that stands twice counts once, and a conflict marker is named", async (p) => {
  await start(p);
  const row = (verdict, time) => `${JSON.stringify({ id: "T1", verdict, time })}\n`;
  const [failed, passed] = [row("FAIL", "2027-01-04T12:00:00.101Z"), row("PASS", "2027-01-04T12:00:01.202Z")];
  p.write(`${JOB}/verdicts.jsonl`, failed + passed + failed);
  assert.deepEqual(await remaining(p), []);
  for (const text of [`<<<<<<< HEAD\r\n${failed}`, `${passed}>>>>>>> b`]) {
    p.write(`${JOB}/verdicts.jsonl`, text);
    assert.match((await p.lc("status", { exits: 2 })).stderr, /verdicts.jsonl:\d: this is a conflict marker/);
  }
});
