import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { firstSeal } from "../../lib/job/seal.ts";
import { Proof } from "../../lib/proof/proof.ts";
import { scriptsOf } from "../../lib/proof/scripts.ts";
import { simpleCommandsOf } from "../../lib/proof/syntax.ts";
import { shellLine } from "../../lib/shell.ts";
import { fuzzing } from "../support/fuzzing.ts";

const shellish = fc.string({
  unit: fc.constantFrom(..."ab #'\"\\$(){}|&;<>=\n*`2", "sh -c ", "cd ", "npm "),
  maxLength: 40,
});

Deno.test("any text can be read as a proof", async () => {
  await fc.assert(
    fc.property(
      shellish,
      (line) => typeof new Proof(line).key === "string" && Array.isArray(scriptsOf(line).files),
    ),
    fuzzing(500),
  );
});

Deno.test("an argument vector survives the trip through a shell line", async () => {
  await fc.assert(
    fc.property(fc.array(shellish.filter(Boolean), { minLength: 1, maxLength: 4 }), (args) => {
      assert.deepEqual(simpleCommandsOf(shellLine(["run", ...args])).map(({ words }) => words), [["run", ...args]]);
    }),
    fuzzing(500),
  );
});

Deno.test("a seal ignores the order of keys, and notices any changed claim", async () => {
  await fc.assert(
    fc.property(
      fc.dictionary(fc.string(), fc.jsonValue()),
      fc.string(),
      fc.string({ minLength: 1 }),
      (contract, claim, more) => {
        const reordered = Object.fromEntries(Object.entries(contract).reverse());
        const seal = firstSeal(contract, [{ id: "T1", claim }]);
        assert.equal(firstSeal(reordered, [{ claim, id: "T1" }]), seal);
        assert.notEqual(firstSeal(contract, [{ id: "T1", claim: claim + more }]), seal);
      },
    ),
    fuzzing(),
  );
});
