import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { InputError } from "../../lib/errors.ts";
import { checkLedger } from "../../lib/gate/plans/ledger.ts";
import { fold, VERDICTS } from "../../lib/ledger/fold.ts";
import { ledgerRow } from "../../lib/ledger/rows.ts";
import { renderReport } from "../../lib/report/render.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { auditTest } from "./support.ts";

const located = (values) => values.map((value, at) => ({ value, location: `rows:${at + 1}` }));
const LEDGER = located(["a", "b", "c"].map((id) => ({ id, claim: `claim ${id}` }))).map(ledgerRow);
const word = fc.stringMatching(/^[a-z]{1,5}$/);
const verdictRows = fc.array(fc.record({
  id: fc.constantFrom("a", "b", "c", "stray"),
  verdict: fc.constantFrom(...VERDICTS, "pass", null),
  note: fc.option(word),
  claim: word,
}, { requiredKeys: ["id"] }));

Deno.test("the last verdict stands, with what later rows add and nothing from earlier ones", async () => {
  await fc.assert(
    fc.property(verdictRows, (rows) => {
      const { items, strays } = fold(LEDGER, located(rows));
      assert.equal(strays.length, rows.filter(({ id }) => id === "stray").length);
      for (const { id, claim, latest } of items) {
        const own = rows.filter((row) => row.id === id);
        const last = own.findLastIndex(({ verdict }) => verdict);
        assert.equal(claim, `claim ${id}`);
        assert.equal(latest?.verdict, own[last]?.verdict.toUpperCase());
        if (latest) assert.equal(latest.note, own.slice(last).findLast(({ note }) => note)?.note);
      }
    }),
    fuzzing(300),
  );
});

const FIELDS = {
  scope: ["id", "claim"],
  ledger: ["id", "claim", "epic", "src", "check", "fix", "verdict"],
  verdicts: ["id", "verdict", "evidence", "proof_cmd", "fix", "lenses", "k", "agreement", "bulletins_seen"],
  decisions: ["question", "affects"],
  claims: ["item", "role", "event"],
  bulletin: ["id", "scope", "supersedes", "evidence"],
  messages: ["from", "type"],
};
const places = Object.entries(FIELDS).flatMap(([file, fields]) => fields.map((field) => [`${file}:1`, field]));
const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom("H-2", "FAIL", [{ toString: 0 }]));

auditTest("no value in any field ends in anything but a result or an InputError", async (audit, p) => {
  const paths = Object.fromEntries(Object.keys(FIELDS).map((name) => [name, p.path(`audit/${name}.jsonl`)]));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...places), values, async ([row, field], value) => {
      p.copyFixture("ledger/green");
      audit.change({ set: { [row]: { [field]: value } } });
      try {
        const { result } = await checkLedger({ ...paths, mode: "known", repoRoot: p.root, requireAgreement: 2 });
        assert.equal(result.verdict === "INCOMPLETE", result.findings.length > 0);
        await renderReport(result, "report.md", []);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        assert.match(error.message, /\.jsonl:1: /);
      }
    }),
    fuzzing(200),
  );
});
