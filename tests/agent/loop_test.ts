import assert from "node:assert/strict";
import { isRunning } from "../support/processes.ts";
import { lcPath, projectTest } from "../support/project.ts";
import { deliver, startJob } from "./support.ts";

/** An agent that knows only its prompt. It does the first few items, and dies where `../die-at` says. */
const agentDoing = (most) => `
  prompt=../prompt-$LOOP_ROUND; cat > $prompt
  sed -n 's/^- \\(T[0-9]*\\) (\\([a-z]*\\)).*/\\1 \\2/p' $prompt | head -${most} | while read id state; do
    [ $state = red ] || lc red $id -- grep -qx $id notes.txt
    echo $id >> notes.txt
    if rm ../die-at-$id 2>/dev/null; then kill -KILL $$; exit; fi
    lc green $id
  done`;

const lastLine = ({ stderr }) => stderr.trim().split("\n").at(-1);
const metrics = (p) => p.rows(".claude/loops/notes/metrics.jsonl");

projectTest("five items go through at two a round, though the agent is killed in one", async (p) => {
  await startJob(p, { items: 5 });
  p.write("../die-at-T4", "");
  const done = await p.lc("loop", "--", agentDoing(2));
  const rounds = done.stderr.match(/^round .*/gm);
  assert.equal(rounds.length, 3);
  assert.match(rounds[1], /^round 2: 3 of 5 items · advanced T3, T4 · the agent exited 137/);
  assert.match(p.read("../prompt-3"), /2 of 5 items left\.\n- T4 \(red\).*Next: lc green T4/s);
  assert.match(lastLine(done), /^GATE PASSED — 5 of 5 items · 5 proven red→green/);
  const [{ seconds: _seconds, time: _time, ...row }] = metrics(p);
  const counters = { rounds: 3, failed_rounds: 1, items_advanced: 5, items_left: 0 };
  assert.deepEqual(row, { phase: "loop", ...counters, decision: "the gate passed" });
});

projectTest("an agent that only says it is done stalls", async (p) => {
  await startJob(p);
  const done = await p.lc("loop", "--", "echo $LOOP_HOOK >> ../rounds; echo All done!", { exits: 1 });
  assert.equal(p.read("../rounds"), "off\n".repeat(3));
  assert.match(lastLine(done), /^LOOP STOPPED — stalled: no item advanced in 3 rounds · 3 of 3 items left/);
  assert.doesNotMatch(done.stderr, /waiting/);
});

projectTest("the budget of rounds ends the loop, and the next loop goes on from there", async (p) => {
  await startJob(p, { items: 2 });
  const first = await p.json("loop", "--max-rounds", "1", "--", agentDoing(1), { exits: 1 });
  assert.deepEqual([first.ended, first.remaining.map(({ id }) => id)], ["max-rounds", ["T2"]]);
  assert.equal((await p.json("loop", "--max-rounds", "1", "--", agentDoing(1))).ended, "passed");
  assert.deepEqual((await p.json("loop", "--", "false")).rounds, []);
});

projectTest("time limits end the agent and its children", async (p) => {
  await startJob(p);
  const hang = "sleep 600 & echo $! > ../child; wait";
  const round = await p.json("loop", "--round-time", "1s", "--stall", "1", "--", hang, { exits: 1 });
  assert.deepEqual([round.ended, round.rounds[0].timedOut], ["stalled", true]);
  assert.equal((await p.json("loop", "--max-time", "2s", "--", hang, { exits: 1 })).ended, "max-time");
  assert.ok(!await isRunning(p.read("../child")));
  await p.lc("loop", "--max-time", "soon", "--", hang, { exits: 2 });
});

projectTest("a pause ends the loop, and the answer reaches the next round", async (p) => {
  await startJob(p, { items: 1 });
  const asked = await p.lc("loop", "--", "lc pause --reason 'Which rounding?'", { exits: 1 });
  assert.match(lastLine(asked), /paused for a person: Which rounding\?/);
  assert.deepEqual((await p.json("loop", "--", agentDoing(1), { exits: 1 })).rounds, []);
  await p.lc("decide", "--question", "Which rounding?", "--resolution", "Half up");
  await p.lc("loop", "--", agentDoing(1));
  assert.match(p.read("../prompt-1"), /Which rounding\? → Half up/);
});

projectTest("a failing agent is tried again after a growing wait, and a missing one is not", async (p) => {
  await startJob(p, { items: 1 });
  assert.match((await p.lc("loop", "--", "no-such-agent", { exits: 2 })).stderr, /Cannot start the agent/);
  const limited = `[ $LOOP_ROUND -gt 2 ] || { echo rate limit; exit 1; }; ${agentDoing(1)}`;
  const { stderr } = await p.lc("loop", "--retry-wait", "1s", "--", limited);
  assert.match(stderr, /rate limit.*waiting 1s.*waiting 2s.*GATE PASSED/s);
});

projectTest("what the gate finds goes to the next round", async (p) => {
  await startJob(p, { items: 1 });
  await deliver(p, "T1");
  p.replace("notes.txt", "T1", "lost");
  await p.lc("loop", "--", "cat > ../prompt; echo T1 >> notes.txt");
  assert.match(p.read("../prompt"), /Fix what the gate found.*\n- \[[a-z-]+\] T1: /);
});

projectTest("an agent cannot pass by freezing an easier job in its place", async (p) => {
  await startJob(p);
  const swap = `rm -r .claude/loops/notes; head -1 scope.jsonl > easy.jsonl
    lc init notes --from easy.jsonl --mode known; lc verdict T1 --evidence notes.txt -- grep -q notes notes.txt; lc gate`;
  const { gate } = await p.json("loop", "--max-rounds", "1", "--", swap, { exits: 1 });
  assert.match(gate.findings[0].message, /never had that seal/);
});

projectTest("SIGTERM ends the loop, which still records its row", async (p) => {
  await startJob(p);
  await p.sh("mkfifo ../started");
  const loop = p.spawn([lcPath(), "loop", "--", "echo > ../started; sleep 600"]);
  await p.sh("cat ../started");
  loop.kill("SIGTERM");
  assert.equal((await loop.output()).code, 143);
  assert.equal(metrics(p)[0].decision, "Stopped by SIGTERM");
});

projectTest("an agent's notes reach later rounds, and the rest of its output does not", async (p) => {
  await startJob(p);
  await p.lc("loop", "--", "cat > ../prompt; echo chatter; echo NOTE: tried way $LOOP_ROUND", { exits: 1 });
  assert.match(p.read("../prompt"), /From earlier rounds:\n- tried way 1\n- tried way 2\n\n/);
  assert.doesNotMatch(p.read("../prompt"), /chatter/);
});
