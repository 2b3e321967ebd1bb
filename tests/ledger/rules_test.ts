import assert from "node:assert/strict";
import { LEDGER_RULES } from "../../lib/ledger/rules.ts";
import { FIXTURES } from "../support/project.ts";
import { auditTest } from "./support.ts";

const RED = `${FIXTURES}/ledger/red`;
const CODES = LEDGER_RULES.filter(({ severity }) => severity === "error").map(({ code }) => code);

auditTest("the green ledger passes, and says what it took on trust", async (audit, p) => {
  const { stdout, stderr } = await audit.run();
  assert.equal(stdout, "");
  assert.equal(
    stderr,
    "exception[on-trust] 3 proofs not run; --replay runs them\n" +
      "GATE PASSED — 3 of 3 items · 3 proofs taken on trust · oracle green\n",
  );
  assert.match(p.read("audit/REPORT.md"), /\*\*Verdict: DELIVERED\*\*/);
});

Deno.test("every rule has a red fixture, and every red fixture a rule", () => {
  const fixtures = Array.from(Deno.readDirSync(RED), ({ name }) => name.replace(/\.json$/, ""));
  assert.deepEqual(fixtures.sort(), CODES.toSorted());
});

for (const code of CODES) {
  auditTest(`red/${code} trips that rule and no other`, async (audit, p) => {
    const { contract, finding, ...changes } = JSON.parse(Deno.readTextFileSync(`${RED}/${code}.json`));
    audit.change(changes);
    if (contract) await audit.putUnderContract();
    const { findings, verdict } = await audit.finds([code], { out: "report.md" });
    assert.deepEqual(findings, [{ code, ...finding }]);
    assert.match(verdict, /^(NOT DELIVERED|INCOMPLETE)$/);
    assert.ok(p.read("report.md").includes(`Verdict: ${verdict}`));
  });
}
