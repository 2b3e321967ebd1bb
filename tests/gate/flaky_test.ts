import assert from "node:assert/strict";
import { codesWithIds } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";

/** A TAP test that fails on those of its runs, counted from 1, that `../fails` lists. */
function luckyTest(p, name) {
  const [runs, fails] = [p.path("../runs"), p.path("../fails")];
  return `echo >> '${runs}'\nif grep -qx "$(wc -l < '${runs}')" '${fails}'\n` +
    `then echo 'not ok 1 - ${name}'; echo 1..1; exit 1\nelse echo 'ok 1 - ${name}'; echo 1..1; fi\n`;
}

function failOn(p, ...runs) {
  p.write("../runs", "");
  p.write("../fails", runs.join("\n") + "\n");
}

const SUITE = 'for test in tests/*.sh; do sh "$test" || exit 1; done';

async function start(p, oldTest) {
  failOn(p);
  p.write("rate.txt", "1\n");
  p.write("tests/old.sh", oldTest);
  p.write("PLAN.md", "- [ ] T1 Raise the rate\n");
  await p.commit();
  await p.lc("init", "rate", "--from", "PLAN.md", "--mode", "done", "--suite", SUITE);
  p.write("rate.txt", "2\n");
}

const STEADY = "echo 'ok 1 - steady'; echo 1..1\n";

projectTest("a flaky proof proves nothing, on whichever tree it fails", async (p) => {
  await start(p, STEADY);
  p.write("luck_test.sh", luckyTest(p, "by_luck"));
  failOn(p, 2);
  await p.lc("green", "T1", "--", "sh luck_test.sh");
  for (const [run, where] of [[1, /^On the code as it is now/], [2, /^On the code before the work/]]) {
    failOn(p, run);
    const { findings, exitLine } = await p.json("gate", { exits: 1 });
    assert.deepEqual(codesWithIds(findings), ["flaky T1"]);
    assert.match(findings[0].message, where);
    assert.doesNotMatch(exitLine, /proven/);
  }
  await p.lc("decide", "--question", "Luck?", "--resolution", "Yes", "--waive", "flaky", "--affects", "T1");
  failOn(p, 1);
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["flaky T1"]);
});

projectTest("an old test that fails once is a warning and an exception, and twice an error", async (p) => {
  await start(p, luckyTest(p, "by_luck"));
  p.write("tests/new.sh", "grep -q 2 rate.txt && echo 'ok 1 - raised' && echo 1..1\n");
  await p.lc("green", "T1", "--", "grep -q 2 rate.txt");
  const gate = (exits) => p.json("gate", "--fresh", "--deny", "warnings", { exits });
  failOn(p, 1);
  const { warnings, exceptions, exitLine } = await gate(0);
  assert.deepEqual([codesWithIds(warnings), exceptions.map(({ kind }) => kind)], [["flaky"], ["flaky"]]);
  assert.match(exitLine, /1 flaky result/);
  failOn(p, 1, 3);
  assert.deepEqual(codesWithIds((await gate(1)).findings), ["suite-failed"]);
  // The third run is that of question 3.
  failOn(p, 3);
  assert.match((await gate(0)).warnings[0].message, /with the old checks.* failed in by_luck/);
});

projectTest("a new test that fails once is an error, also where it is no item's proof", async (p) => {
  await start(p, STEADY);
  p.write("tests/new.sh", luckyTest(p, "by_luck"));
  await p.lc("green", "T1", "--", "grep -q 2 rate.txt");
  failOn(p, 1);
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["flaky"]);
});

projectTest("an old test that fails once on base is no red of a branch", async (p) => {
  failOn(p, 2);
  p.write("rate.py", "print(1)\n");
  p.write("tests/old.sh", `python3 rate.py\n${luckyTest(p, "by_luck")}`);
  await p.commit();
  await p.sh("git checkout -q -b work && echo 'print(2)' > rate.py");
  const { warnings, exitLine } = await p.json("gate", "--base", "main", "--suite", SUITE);
  assert.deepEqual(warnings.map(({ code }) => code), ["flaky"]);
  assert.doesNotMatch(exitLine, /proven/);
});

projectTest("a flaky proof does not prove a comment on a line that it runs", async (p) => {
  p.write("rate.py", "print(1)\n");
  await start(p, STEADY);
  p.write("rate.py", "print(1)  # raised\n");
  p.write("luck_test.sh", `python3 rate.py\n${luckyTest(p, "by_luck")}`);
  const verdict = { id: "T1", verdict: "PASS", evidence: ["rate.py:1"], fix: "rate.py:1", fix_verdict: "PASS" };
  p.write(".claude/loops/rate/verdicts.jsonl", jsonl([{ ...verdict, proof_cmd: "sh luck_test.sh" }]));
  failOn(p, 2);
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["flaky T1"]);
});
