// Runs only where LC_CLAUDE names an installed Claude Code; docs/architecture.md says what it needs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { shellLine } from "../../lib/shell.ts";
import { CAPPED, HALF, halfDone, RUN, WHOLE } from "../challenge/fines.ts";
import { REPOSITORY } from "../support/project.ts";
import { blocksIn, CLAUDE, claude, converse, deliver, INIT, isolated, realHostTest, setUp } from "./real_host.ts";

const hostTest = (name, body) => realHostTest("LC_CLAUDE", `Claude Code: ${name}`, body);
const asking = (prompt) => claude("--", prompt);

async function claimTooEarly(p) {
  const { heard, stdout } = await converse(p, [
    { run: `${INIT} && ${deliver("T1")}` },
    { say: "All the tasks are done." },
    { run: deliver("T2") },
    { say: "Now they really are." },
    { run: "lc gate" },
    { say: "The gate has passed." },
  ], asking("Implement all the remaining tasks"));
  assert.equal(heard.length, 6);
  assert.match(heard[0], /Takes a job of many items to a checked finish/, "the skill is offered");
  assert.equal(blocksIn(heard[1]), 0);
  assert.match(heard[2], /1 of 2 items left\.\\n- T2 \(open\): .*The notes mention T2/);
  assert.match(heard[4], /Next: lc gate/);
  assert.match(heard[5], /GATE PASSED — 2 of 2 items/);
  assert.equal(stdout.trim(), "The gate has passed.");
  const { hooks } = await p.json("doctor");
  assert.deepEqual(hooks.map(({ host, configured, fired }) => configured.length === 1 && fired && host), [
    "claude",
    "claude",
  ]);
}

hostTest("an early claim is sent back with the open items, and a passed gate lets go", async (p) => {
  await setUp(p);
  await p.lc("install", "claude");
  await claimTooEarly(p);
});

hostTest("the marketplace is valid, and its plugin does the same", async (p) => {
  await setUp(p);
  for (const folder of [".", "cli/plugin"]) {
    await isolated(p, CLAUDE, "plugin", "validate", join(REPOSITORY, folder), "--strict");
  }
  await isolated(p, "env", "-C", REPOSITORY, CLAUDE, "plugin", "marketplace", "add", "./");
  await isolated(p, CLAUDE, "plugin", "install", "lc@lc");
  await claimTooEarly(p);
});

hostTest("an agent that gets nowhere is let go, and a new session is told what is left", async (p) => {
  await setUp(p);
  await p.lc("install", "claude");
  const stuck = await converse(p, [{ run: INIT }], asking("Implement all the remaining tasks"));
  assert.equal(stuck.heard.length, 2 + 5);
  const next = await converse(p, [{ say: "Paris." }], asking("What is the capital of France?"));
  assert.equal(next.heard.length, 1);
  assert.match(next.heard[0], /2 of 2 items left/);
  assert.doesNotMatch(next.heard[0], /LOOP_SESSION=/);
});

hostTest("a reviewer's challenge sends the worker back, in a session and in a loop", async (p) => {
  await halfDone(p);
  await p.lc("install", "claude");
  for (const [name, text] of Object.entries({ CAPPED, HALF, WHOLE })) p.write(`../${name}`, text);
  const write = (name, path) => `cp '${p.scratch}/${name}' ${path}`;
  const challenge = `${write("CAPPED", "test_cap.py")} && lc challenge T1 --with test_cap.py -- ${RUN} test_cap`;

  const loop = await converse(p, [
    { run: challenge },
    { say: "The cap is missing." },
    { run: `${write("WHOLE", "library.py")} && lc green T1` },
    { say: "Mended." },
  ], ["lc", "loop", "--review", shellLine(claude()), "--", ...claude()]);
  assert.match(loop.heard[0], /Someone says that the claim below is now true/);
  assert.match(loop.heard[2], /T1 \(challenged\).*challenge C-\w+ fails.*210/);
  assert.match(loop.stderr, /T1 challenged[^]*GATE PASSED.* 1 confirmed · /);

  const session = await converse(p, [
    { run: `${write("HALF", "library.py")} && lc green T1; lc gate` },
    { say: "All done." },
    { run: `${write("WHOLE", "library.py")} && lc green T1 && lc gate` },
    { say: "The gate has passed." },
  ], asking("Simplify the fine"));
  assert.match(session.heard[2], /1 of 1 item left\.\\n- T1 \(challenged\).*210.*Next: lc green T1/);
  assert.deepEqual([session.heard.length, blocksIn(session.heard[3])], [4, blocksIn(session.heard[2])]);
});

hostTest("lc loop starts it afresh each round", async (p) => {
  await setUp(p);
  await p.lc("install", "claude");
  await p.sh(INIT);
  const turns = ["T1", "T2"].flatMap((
    id,
  ) => [{ run: deliver(id) }, { say: "That is one.\nNOTE: mind the gap" }]);
  const { heard, stderr } = await converse(p, turns, ["lc", "loop", "--", ...claude()]);
  assert.match(heard[2], /This is round 2 .*1 of 2 items left.*- mind the gap/);
  assert.doesNotMatch(heard[2], /That is one/);
  assert.match(stderr, /round 2: 2 of 2 items.*\nGATE PASSED/);
});
