import assert from "node:assert/strict";
import { lcPath, projectTest } from "../support/project.ts";
import { blocks, blocksUntilReleased, deliver, hook, proofOf, startJob, stop, STOPS } from "./support.ts";

projectTest("five blocks with no progress end the blocking, whatever the host's flag says", async (p) => {
  await startJob(p);
  assert.equal(await blocksUntilReleased(p, { stop_hook_active: false }), 5);
  assert.match((await stop(p)).systemMessage, /"notes" is NOT finished; no item advanced/);
  await p.lc("red", "T1", "--", proofOf("T1"));
  assert.equal(await blocksUntilReleased(p, { stop_hook_active: true }), 5);
  assert.equal((await p.json("status")).remaining.length, 3);
});

projectTest("busywork and going back and forth are no progress", async (p) => {
  await startJob(p);
  await deliver(p, "T1");
  const busywork = [
    () => p.append(".claude/loops/notes/verdicts.jsonl", '{"id": "T1", "note": "polished"}\n'),
    () => p.lc("decide", "--question", "Go on?", "--resolution", "Yes"),
    () => p.lc("amend", "--add", "One more thing", "--reason", "it came up"),
    () => p.lc("block", "T1", "--reason", "second thoughts"),
    () => deliver(p, "T1"),
  ];
  for (const work of busywork) {
    assert.ok(await blocks(p));
    await work();
  }
  assert.ok(!await blocks(p));
});

projectTest("a job that only ever grows meets a ceiling", async (p) => {
  await startJob(p, { items: 1 });
  assert.ok(await blocks(p));
  const counter = await p.sh("find ../home -name blocks.json");
  p.replace(counter, '"total": 1', '"total": 55');
  await deliver(p, "T1");
  assert.match((await stop(p)).systemMessage, /sent back 55 times/);
});

projectTest("a stop that Cursor delivers twice counts once, and a stuck stamp still ends", async (p) => {
  const followsUp = async (fields) =>
    "followup_message" in await hook(p, "stop", { ...STOPS.cursor(p.root), ...fields });
  await startJob(p);
  const answers = [];
  for (const loop_count of [0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 3]) answers.push(await followsUp({ loop_count }));
  assert.equal(answers.indexOf(false), 10);
});

projectTest("two copies of the hook that run side by side count once", async (p) => {
  await startJob(p);
  const late = p.spawn([lcPath(), "hook", "stop"], { stdin: "piped" });
  const writer = late.stdin.getWriter();
  // More than a pipe holds, so the write ends only once that copy has started and is reading.
  await writer.write(new TextEncoder().encode(" ".repeat(200_000) + JSON.stringify(STOPS.claude(p.root))));
  assert.ok(await blocks(p));
  await writer.close();
  assert.match(new TextDecoder().decode((await late.output()).stdout), /"block"/);
  assert.equal(await blocksUntilReleased(p), 4);
}, { endToEnd: true });

projectTest("no argument and no input ends in anything but exit 0 and an object", async (p) => {
  await startJob(p);
  for (
    const stdin of [
      "",
      "not json",
      "[]",
      "null",
      '{"cwd": 7, "session_id": {}}',
      new Uint8Array([0xff, 0, 0xc3]),
    ]
  ) {
    assert.equal((await p.lc("hook", "stop", { stdin })).stdout, "{}\n");
  }
  const stdin = JSON.stringify(STOPS.claude(p.root));
  for (const words of [[], ["tool"], ["--json"], ["--", "stop"]]) {
    assert.equal((await p.lc("hook", ...words, { stdin })).stdout, "{}\n");
  }
  assert.match((await p.lc("hook", "stop", "--from-a-later-release", "x", { stdin })).stdout, /"block"/);
});

projectTest("on trouble of its own the hook lets go, and says so", async (p) => {
  await startJob(p);
  assert.match((await stop(p, {}, { env: { LOOP_NOW: "soon" } })).systemMessage, /stepped aside.*LOOP_NOW/);
  p.append(".claude/loops/notes/verdicts.jsonl", "{oops\n");
  assert.match((await stop(p)).systemMessage, /NOT finished.*verdicts\.jsonl:1/);
  await startJob(p, { name: "other", prefix: "U" });
  assert.match((await stop(p)).reason, /"other"/);
});

projectTest("a git that hangs, or input that never ends, does not hang the hook", async (p) => {
  await startJob(p, { items: 1 });
  await deliver(p, "T1");
  await p.lc("gate");
  p.stub("git", "while echo waiting; do sleep 1; done");
  const unfed = p.spawn([lcPath(), "hook", "stop"], { stdin: "piped" });
  assert.match((await stop(p, {}, { endToEnd: true })).systemMessage, /No answer after 8 seconds/);
  const { code, stdout } = await unfed.output();
  await unfed.stdin.close();
  assert.deepEqual([code, new TextDecoder().decode(stdout)], [0, "{}\n"]);
});

projectTest("where lc is missing, Gemini's hook command still exits 0", async (p) => {
  await p.lc("install", "gemini");
  const [{ hooks: [{ command }] }] = JSON.parse(p.read(".gemini/settings.json")).hooks.AfterAgent;
  assert.equal((await p.run(["/bin/sh", "-c", command], { env: { PATH: p.path("../home") } })).code, 0);
});
