import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";
import { diffPaths, messages, MONDAY, tickAt } from "./support.ts";

const LATER = "2027-01-12T12:00:00Z";
const run = (p, exits = 0) => p.json("schedule", "run", "weekly", { exits });
const about = (entries) => messages(entries).map((message) => message.split(":")[0]);

/** A finished job whose items each ask for one word in `NAME.txt`. Its proofs leave a trace outside the tree. */
async function finishJob(p, name, words, ...flags) {
  p.env.LOOP_NOW = MONDAY;
  p.write(`${name}.txt`, "");
  p.write(`${name}.md`, words.map((word, at) => `- [ ] T${at + 1} The list has ${word}\n`).join(""));
  await p.commit();
  await p.lc(
    "init",
    name,
    "--from",
    `${name}.md`,
    "--mode",
    "done",
    "--suite",
    `test -f ${name}.txt`,
    ...flags,
  );
  for (const [at, word] of words.entries()) {
    const proof = `echo >> ${p.scratch}/${name}-ran; grep -q ${word} ${name}.txt`;
    await p.lc("red", `T${at + 1}`, "--job", name, "--", proof);
    p.append(`${name}.txt`, `${word}\n`);
    await p.lc("green", `T${at + 1}`, "--job", name);
  }
}

function writeCapsule(p) {
  p.write("deploy/deploy.md", "# Deploy\n\nThis command never deletes a release.\n");
  p.write(
    "deploy/capsule.jsonc",
    JSON.stringify({
      name: "deploy",
      files: { runtime: "deploy.md" },
      promises: [
        { id: "PG-1", checks: [{ exists: true }] },
        { id: "PG-2", checks: [{ states: "This command never deletes a release." }] },
      ],
    }),
  );
}

projectTest("a bare schedule needs a job or capsule and audits each, and lc diff reads their verdicts", async (p) => {
  assert.match((await p.lc("schedule", "weekly", "--via", "none", { exits: 2 })).stderr, /nothing to audit/);
  await finishJob(p, "fruit", ["apple", "pear"]);
  writeCapsule(p);
  await p.lc("schedule", "weekly", "--name", "fruit", "--via", "none", { exits: 2 });
  assert.match(
    (await p.lc("schedule", "weekly", "--via", "none", { cwd: "deploy" })).stdout,
    /0 findings open/,
  );

  const print = (suffix) =>
    p.run(["sh", "-c", `lc gate --json > ../gate.${suffix}; lc verify --json > ../verify.${suffix}`]);
  await print("old");
  p.replace("fruit.txt", "pear", "plum");
  p.replace("deploy/deploy.md", "never", "rarely");
  await print("new");
  for (const [tool, broken] of [["gate", "T2"], ["verify", "deploy PG-2"]]) {
    assert.deepEqual(about((await diffPaths(p, `../${tool}.old`, `../${tool}.new`)).new), [broken]);
    assert.deepEqual(about((await diffPaths(p, `../${tool}.new`, `../${tool}.old`)).fixed), [broken]);
  }

  assert.deepEqual(about((await run(p, 1)).new), ["fruit T2", "deploy PG-2"]);
  await tickAt(p, LATER);
  assert.deepEqual((await p.json("schedule", "report", "weekly")).persisting.map(({ age }) => age), [2, 2]);
  p.replace("fruit.txt", "plum", "pear");
  assert.deepEqual(about((await run(p)).fixed), ["fruit T2"]);
});

projectTest("what was not asked is not fixed", async (p) => {
  await finishJob(p, "fruit", ["apple", "pear"]);
  writeCapsule(p);
  p.write("fruit.txt", "");
  p.replace("deploy/deploy.md", "never", "rarely");
  await p.lc("schedule", "weekly", "--via", "none");

  await p.lc("block", "T1", "--reason", "out of season");
  p.remove("deploy/deploy.md");
  assert.deepEqual((await run(p, 1)).fixed, []);
  p.replace(".claude/loops/fruit/scope.jsonl", "pear", "plum");
  assert.deepEqual((await run(p, 1)).fixed, []);
  p.write(".claude/loops/fruit/contract.jsonc", "{");
  assert.deepEqual([(await run(p, 2)).run], [4]);
  p.remove(".claude/loops/fruit");
  assert.deepEqual((await run(p)).fixed, []);
});

projectTest("a tick holds back a job that came after the pinning, and audits the others", async (p) => {
  await finishJob(p, "fruit", ["apple"]);
  await p.lc("schedule", "weekly", "--via", "none");
  await finishJob(p, "nuts", ["pecan"]);
  p.remove("../nuts-ran");
  p.write("fruit.txt", "");
  assert.match((await tickAt(p, LATER)).stdout, /fruit T1[^]*nuts: .*does not run it: echo/);
  assert.ok(!p.exists("../nuts-ran"));
  await run(p);
  p.remove("../nuts-ran");
  await tickAt(p, "2027-02-01T12:00:00Z");
  assert.ok(p.exists("../nuts-ran"));
});

projectTest("a job that runs in place is audited only by name", async (p) => {
  await finishJob(p, "fruit", ["apple"], "--in-place");
  p.remove("../fruit-ran");
  await p.lc("schedule", "weekly", "--via", "none", { exits: 2 });
  await p.lc("schedule", "weekly", "--job", "fruits", "--via", "none", { exits: 2 });
  await p.lc("schedule", "weekly", "--capsules", "--via", "none", { exits: 2 });
  assert.ok(!p.exists("../fruit-ran"));
  await p.lc("schedule", "weekly", "--job", "fruit", "--via", "none");
  assert.ok(p.exists("../fruit-ran"));
});
