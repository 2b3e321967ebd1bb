import assert from "node:assert/strict";
import { auditTest } from "./support.ts";

const BAD_FLAGS = [
  [{ mode: null }, /needs --mode/],
  [{ mode: "finished" }, /--mode "finished"/],
  [{ "allow-blocked": "many" }, /--allow-blocked "many"/],
  [{ "verdict-vocab": "GOOD,BAD" }, /three words/],
  [{ "oracle-cmd": " " }, /--oracle-cmd is blank/],
  [{ "oracle-cmd": "grep 'open" }, /Cannot read --oracle-cmd/],
  [{ scope: "absent.jsonl" }, /"absent.jsonl": there is no such file/],
  [{ "repo-root": "plan.md" }, /is not a folder/],
  [{ seal: "3fa9c2d41b7e" }, /--seal needs a job/],
  [{ suite: "make test" }, /goes only with --base/],
  [{ "oracle-command": "make" }, /Unknown flag --oracle-command\nnext: Did you mean --oracle-cmd/],
  [{ out: ["audit/REPORT.md", "report.pdf"] }, /format of the report "report.pdf"/],
];

const BAD_ROWS = [
  ["verdicts", '{"id": "H-1", "verdict": PASS}', /audit\/verdicts.jsonl:4: not valid JSON/],
  ["ledger", '["H-4"]', /audit\/ledger.jsonl:4: a row has to be a JSON object/],
  ["scope", '{"id": {"n": 4}}', /audit\/scope.jsonl:4: cannot use "id"/],
  ["verdicts", '{"id": "H-1", "k": "three"}', /audit\/verdicts.jsonl:4: cannot use "k": expected a number/],
  ["verdicts", '{"id": "H-1", "proof_cmd": [{"toString": 1}]}', /verdicts.jsonl:4: cannot use "proof_cmd"/],
  ["claims", "H-1 is mine", /audit\/claims.jsonl:4: not valid JSON/],
];

auditTest("a bad flag is exit 2, and the old report no longer looks current", async (audit, p) => {
  for (const [flags, message] of BAD_FLAGS) {
    p.write("audit/REPORT.md", "DELIVERED");
    await audit.refuses(flags, message);
    assert.match(p.read("audit/REPORT.md"), /^# No current report/, String(message));
  }
});

auditTest("a broken row is exit 2 with its place, also with --remaining", async (audit, p) => {
  for (const [at, [name, line, message]] of BAD_ROWS.entries()) {
    p.copyFixture("ledger/green");
    p.write("audit/REPORT.md", "DELIVERED");
    p.append(`audit/${name}.jsonl`, `${line}\n`);
    await audit.refuses({ remaining: at === 0 || null }, message);
    assert.match(p.read("audit/REPORT.md"), /^# No current report/, line);
  }
});

auditTest("every format of report goes stale, and --json still prints one object", async (audit, p) => {
  const out = ["md", "html", "json", "sarif", "xml"].map((format) => `report.${format}`);
  await audit.passes({ out });
  for (const path of out) assert.match(p.read(path), /DELIVERED/);
  p.write("audit/ledger.jsonl", "\n");
  const { passed, error } = JSON.parse((await audit.run({ out, json: true }, 2)).stdout);
  assert.equal(passed, false);
  assert.match(error, /is empty/);
  for (const path of out) assert.doesNotMatch(p.read(path), /DELIVERED/, path);
});

auditTest("a torn last line is a warning, unless it is all that the ledger has", async (audit, p) => {
  p.append("audit/verdicts.jsonl", '{"id": "H-1", "verd');
  const [warning] = (await audit.passes()).warnings;
  assert.deepEqual([warning.code, warning.location], ["torn-line", "audit/verdicts.jsonl:4"]);
  p.write("audit/ledger.jsonl", "id,claim");
  await audit.refuses({}, /ledger.jsonl:1: not valid JSON/);
});
