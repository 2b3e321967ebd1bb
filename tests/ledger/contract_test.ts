import assert from "node:assert/strict";
import { auditTest, JOB } from "./support.ts";

auditTest("a contract beside the ledger binds: flags can only tighten it", async (audit, p) => {
  await audit.putUnderContract();
  await audit.passes({ mode: "done", "expect-scope-count": 3, "require-board": true });
  await audit.finds(["count-differs"], { "expect-scope-count": 4 });
  const loosening = { mode: "known", "allow-blocked": 1, "skip-citation-check": true, scope: "/dev/null" };
  for (const [name, value] of Object.entries(loosening)) {
    await audit.refuses({ [name]: value }, /flags can only tighten/);
  }
  p.replace(`${JOB}/contract.jsonc`, "grep -q listen", "test -f");
  await audit.finds(["seal-broken"]);
});

auditTest("its commands run only with --replay, and then get the four questions", async (audit, p) => {
  audit.change({ set: { "verdicts:3": { proof_cmd: `touch '${p.scratch}/ran' && test -f plan.md` } } });
  await audit.putUnderContract();
  assert.match((await audit.passes()).exitLine, /3 proofs taken on trust.*oracle not run/);
  assert.ok(!p.exists("../ran"));
  await audit.finds(["never-red"], { replay: true });
  assert.ok(p.exists("../ran"));
});

auditTest("nor does a contract beside the default ledger run anything unasked", async (audit, p) => {
  audit.change({
    set: { "verdicts:3": { proof_cmd: `touch '${p.scratch}/ran' && grep -q 10m server.conf` } },
  });
  await audit.putUnderContract();
  await p.sh(`mv ${JOB} audit && rm -r .claude`);
  await audit.passes({ ledger: null, mode: "done" });
  assert.ok(!p.exists("../ran"));
});
