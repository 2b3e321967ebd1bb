import assert from "node:assert/strict";
import { withoutMovedTests } from "../../lib/branch/moved_tests.ts";

Deno.test("a test of a source file that moved is not lost, if it is unchanged and still passes", () => {
  const doctest = (file, name, status = "passed") => ({ id: `${file}::${name}`, file, name, parents: [], status });
  const old = doctest("fares.py", "fares.fare");
  const lostAfter = (blob, ...tests) =>
    withoutMovedTests(
      [old],
      [{ path: "fares.py", before: { blob: "a" } }, { path: "bus/prices.py", after: { blob } }],
      { before: { report: { tests: [old] } }, after: { report: { tests } } },
    ).length;
  assert.equal(lostAfter("a", doctest("bus/prices.py", "bus.prices.fare")), 0);
  assert.equal(lostAfter("b", doctest("bus/prices.py", "bus.prices.fare")), 1);
  assert.equal(lostAfter("a", doctest("bus/prices.py", "bus.prices.fare", "skipped")), 1);
  assert.equal(lostAfter("a", doctest("bus/prices.py", "bus.prices.refund")), 1);
});
