import assert from "node:assert/strict";
import { codesWithIds } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { boxes, deliver, freeze, JOB, layOut, start } from "./support.ts";

const PLAN = boxes("T1 Pack", "T2 Run the linter", "T3 Try it at the counter");

projectTest("a manual item is attested, and its command has to pass at the gate too", async (p) => {
  await start(p, PLAN, "--manual", "T2..T3", "--allow-unproven", "0");
  await deliver(p, "T1");
  assert.match((await p.json("status")).next, /^lc attest T2 --note/);
  await p.lc("attest", "T2", "--note", "Clean", "--", "true", { exits: 1 });
  await p.lc("attest", "T2", "--note", "Clean", "--", "grep -q cafe README", { exits: 1 });
  await p.lc("attest", "T2", "--note", "Clean", "--", "grep -q shop README");
  await p.lc("attest", "T3", "--note", "Posted a letter");
  const { items, exitLine } = await p.json("gate");
  assert.deepEqual(items.map(({ grade }) => grade).slice(1), ["attested", "attested"]);
  assert.match(exitLine, /3 of 3 items · 1 proven red→green .* 2 attested .* 1 for a person to check/);
  assert.match(p.read(`${JOB}/REPORT.md`), /## For a person to check \(1\)\n\n.*\n\n- \*\*T3.*\n.*Posted a letter/);
  p.write("README", "A cafe\n");
  assert.deepEqual(codesWithIds((await p.json("gate", "--strict", { exits: 1 })).findings), [
    "proof-failed T2",
    "strict-exception",
  ]);
});

projectTest("only the freeze, the adding of an item or a person makes it manual", async (p) => {
  await layOut(p, PLAN);
  assert.match((await freeze(p, "--manual", "T7", { exits: 2 })).stderr, /no such item[^]*T1, T2, T3/);
  await freeze(p, "--manual", "T2");
  await p.lc("attest", "T1", "--note", "Trust me", { exits: 1 });
  assert.match((await p.lc("amend", "--manual", "T1", "--reason", "hard", { exits: 1 })).stderr, /no person/);
  await p.lc("amend", "--add", "Ask the clerk", "--id", "T4", "--manual", "--reason", "new");
  await p.lc("attest", "T4", "--note", "She agrees");
  const row = { verdict: "PASS", attested: true, note: "Trust me" };
  p.append(`${JOB}/verdicts.jsonl`, jsonl([{ id: "T1", ...row }, { id: "T2", ...row, proof_cmd: "true" }]));
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), [
    "no-evidence T1",
    "no-fix T1",
    "no-op-proof T2",
    "no-proof T1",
    "no-verdict T3",
  ]);
});
