import assert from "node:assert/strict";
import { auditTest, JOB } from "./support.ts";

const freeze = (p, ...flags) => p.lc("init", "hardening", "--from", "plan.md", "--mode", "known", ...flags);
const judge = (p, n, ...flags) =>
  p.lc("verdict", `H-${n}`, "--evidence", "plan.md", ...flags, "--", `grep -q H-${n} plan.md`);

auditTest("a later row adds lenses, and hides none that failed", async (audit) => {
  const add = (lenses) => audit.change({ add: { verdicts: [{ id: "H-3", lenses }] } });
  await add({ security: "fail" }).finds(["lens-failed"]);
  await add({ tests: "PASS" }).finds(["lens-failed"]);
  await add({ security: { verdict: "pass" } }).passes();
});

auditTest("--require-agreement asks only of judgements, in the ledger or the verdict", async (audit) => {
  await audit.change({ flags: { "require-agreement": 3 } }).passes();
  await audit.change({ set: { "ledger:3": { check: "judgement" } } }).finds(["no-agreement"]);
  await audit.change({ set: { "verdicts:3": { k: 2, agreement: 2 } } }).finds(["no-agreement"]);
  await audit.change({ set: { "verdicts:3": { k: null, agreement: "3/3" } } }).passes();
});

auditTest("--lens and --agreement record a panel, which the gate holds to the contract", async (audit, p) => {
  audit.flags = {};
  await freeze(p, "--require-agreement", "3");
  assert.match((await judge(p, 1, "--lens", "tls=fail", "--lens", "dns=PASS")).stderr, /lens "tls"/);
  await judge(p, 2, "--agreement", "2/3");
  await judge(p, 3);
  await audit.finds(["lens-failed", "no-agreement"]);
  await judge(p, 1, "--lens", "tls=pass");
  await judge(p, 2, "--agreement", "3/3");
  await audit.passes();
  assert.match(p.read(`${JOB}/REPORT.md`), /Lenses: tls: PASS[^]*Agreement: 3 of 3/);
});

auditTest("lc metric fills the process summary that closes the report", async (_audit, p) => {
  await freeze(p);
  await p.lc("metric", "read", "items=3", "minutes=1.5", "--decision", "one worker");
  for (const bad of ["items", "items=many", "phase=1", `items=${"9".repeat(400)}`]) {
    await p.lc("metric", "read", bad, { exits: 2 });
  }
  p.append(`${JOB}/metrics.jsonl`, '{"phase": "check", "counters": {"retries": 2}}\n');
  await p.lc("gate", { exits: 1 });
  const rows = "| read | items: 3, minutes: 1.5 | one worker |\n| check | retries: 2 |  |\n";
  assert.ok(p.read(`${JOB}/REPORT.md`).endsWith(`| --- | --- | --- |\n${rows}`));
});
