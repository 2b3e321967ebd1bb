import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { storeChallenge } from "../../lib/job/challenges.ts";
import { isRunning, until } from "../support/processes.ts";
import { projectTest } from "../support/project.ts";
import { CAPPED, CLAIM, freeze, HALF, halfDone, JOB, OWN_TEST, RUN, states, WHOLE } from "./fines.ts";

const HAND_IN = `cp "$OUT/second.py" test_second.py; lc challenge T1 --with test_second.py -- ${RUN} test_second`;

/** An agent that runs these lines, with `$OUT` for the folder above the project. */
function agent(p, name, ...lines) {
  p.write("../second.py", CAPPED);
  p.script(`../${name}`, `OUT='${p.scratch}'\n${lines.join("\n")}`);
  return p.path(`../${name}`);
}

projectTest("lc loop --review sends the worker back, with a reviewer that never sees its tests", async (p) => {
  await freeze(p, "--require-review");
  Object.entries({ "own.py": OWN_TEST, "1.py": HALF, "2.py": WHOLE }).forEach(([name, text]) =>
    p.write(`../${name}`, text)
  );
  const worker = agent(
    p,
    "worker",
    'cat > "$OUT/prompt$LOOP_ROUND"; cp "$OUT/own.py" test_fine.py; cp "$OUT/$LOOP_ROUND.py" library.py',
    `git add -A; git commit -qm work; lc green T1 -- ${RUN} test_fine`,
  );
  const reviewer = agent(
    p,
    "reviewer",
    '{ cat; pwd; ls -A; git log --all --stat; } >> "$OUT/seen" 2>&1',
    `cp "$OUT/2.py" library.py; ${HAND_IN}`,
  );
  const { stderr } = await p.lc("loop", "--review", reviewer, "--", worker);
  assert.match(stderr, /review 1\/1: T1 challenged[^]*round 2[^]*GATE PASSED.* 1 confirmed · /);
  assert.match(p.read("../prompt2"), /T1 \(challenged\)[^]*210/);
  const seen = p.read("../seen");
  assert.ok(seen.includes(CLAIM) && seen.includes("+    return days * 3") && seen.includes("test_due.py"));
  assert.doesNotMatch(seen, /test_fine|fine\(2\)|loops/);
  assert.equal(seen.split(CLAIM).length, 2, "one review is enough");
  assert.ok(!existsSync(/^\/.*/m.exec(seen)[0]), "the copy is gone");
  assert.match(p.read(`${JOB}/REPORT.md`), /Written by reviewer through lc review/);
}, { endToEnd: true });

projectTest(
  "a reviewer that talks, crashes, hangs or is interrupted confirms nothing and leaves nothing",
  async (p) => {
    await halfDone(p);
    const records = p.read(`${JOB}/proofs.jsonl`);
    const { items: [talker] } = await p.json("review", "--", "echo Looks right; exit 3", { exits: 1 });
    assert.deepEqual([talker.state, talker.exit, p.read(talker.log)], ["unconfirmed", 3, "Looks right\n"]);
    assert.match((await p.lc("review", "--timeout", "0.2s", "--", "sleep 60", { exits: 1 })).stderr, /ran out of time/);
    assert.match(
      (await p.lc("review", "--", "no-such-agent", { exits: 2 })).stderr,
      /Cannot start the agent[^]*absolute path/,
    );
    const loop = await p.json("loop", "--stall", "1", "--review", "echo fine", "--", "false", { exits: 1 });
    assert.deepEqual([loop.ended, loop.rounds], ["unreviewed", []]);

    const child = p.spawn([
      "lc",
      "review",
      "--",
      agent(p, "slow", 'echo "$$ $PWD" > "$OUT/t"; mv "$OUT/t" "$OUT/began"; exec sleep 60'),
    ]);
    await until(() => p.exists("../began"));
    child.kill("SIGINT");
    assert.equal((await child.output()).code, 130);
    const [, pid, copy] = /^(\d+) (.*)/.exec(p.read("../began"));
    assert.ok(!await isRunning(pid));
    assert.ok(!existsSync(copy));
    assert.deepEqual([p.read(`${JOB}/proofs.jsonl`), await states(p)], [records, []]);

    const { stdout } = await p.lc("review", "T1", "--brief");
    assert.match(stdout, /lc challenge T1 --with[^]*The author's tests are:\n\n```text\ntest_fine.py/);

    // What a review leaves that is killed between a challenge and its outcome.
    await storeChallenge(p.path(JOB), { item: "T1", command: RUN, files: [], reviewer: "sh", earlier_waivers: [] }, []);
    assert.equal((await p.json("review", "--", "echo", { exits: 1 })).items[0].state, "unconfirmed");
  },
);
