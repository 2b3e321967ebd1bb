import assert from "node:assert/strict";
import { codesWithIds } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { boxes, layOut, SUITE } from "./support.ts";

async function audit(p, ...claims) {
  await layOut(p, boxes(...claims));
  await p.lc("init", "audit", "--from", "PLAN.md", "--mode", "known");
  return (id, ...rest) => p.lc("verdict", id, "--evidence", "README:1", ...rest);
}

projectTest("a repair gets the audit's findings, and has to keep its passes", async (p) => {
  p.write("tests/name_test.sh", "grep -q shop README\n");
  const verdict = await audit(p, "R1 It has a name", "R2 It has hours");
  await verdict("R1", "--", "sh tests/name_test.sh");
  await verdict("R2", "--missing", "the hours", "--", "grep -q open README");
  await p.lc("gate");
  const { stdout } = await p.lc("init", "fix", "--from-job", "audit", "--mode", "done", "--suite", SUITE);
  assert.match(stdout, /next: lc red R2 -- 'grep -q open README'/);
  assert.match(
    (await p.lc("status")).stdout,
    /audit: PARTIAL at README:1, by `grep -q open README`\n +missing: the hours/,
  );
  await p.lc("red", "R2");
  p.write("README", "A cafe, open daily\n");
  await p.lc("green", "R2");
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["audit-regressed R1"]);
  p.write("tests/name_test.sh", "grep -q . README\n");
  assert.match((await p.lc("gate", { exits: 1 })).stderr, /audit-regressed.*as it was before the work/);
  await p.lc("decide", "--question", "Rename?", "--resolution", "Yes", "--waive", "audit-regressed", "--affects", "R1");
  assert.match((await p.json("gate")).exitLine, /1 waiver.*0 of 1 audit passes hold/);
});

projectTest("a check that does not load is no verdict, unless the code is why", async (p) => {
  p.write("m.js", "exports.zone = (km) => km / 50;\n");
  p.write("broken.py", "import gone\n");
  const verdict = await audit(p, "R1 Zones are right, in mm too", "R2 `lib/fees.js` gives the fees");
  for (const check of [`node -e 'require("./mm")'`, "python3 -m unittest test_gone"]) {
    assert.match((await verdict("R1", "--", check, { exits: 1 })).stderr, /did not load/, check);
  }
  const aboutTheCode = [
    ["R1", `node -e 'require("./m").fee(3)'`],
    ["R1", "python3 -B -c 'import broken'"],
    ["R2", `node -e 'require("./lib/fees")'`],
  ];
  for (const [id, check] of aboutTheCode) {
    assert.match((await verdict(id, "--", check)).all, /No assertion failed[^]*FAIL|FAIL[^]*No assertion failed/);
  }

  await verdict("R1", "--", `node -e 'assert.strictEqual(require("./m").zone(100), 3)'`);
  const row = { id: "R2", verdict: "FAIL", evidence: ["README"], proof_cmd: "python3 -c 'import psot'" };
  p.append(".claude/loops/audit/verdicts.jsonl", jsonl([row]));
  assert.deepEqual(codesWithIds((await p.json("gate")).warnings), ["check-not-loaded R2"]);
  assert.match(p.read(".claude/loops/audit/REPORT.md"), /Fails with:[^]*expected: 3\n +actual: +2/);
});
