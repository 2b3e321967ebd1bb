import assert from "node:assert/strict";
import { withNamesOf } from "../../lib/runners/varying_names.ts";
import { ids, read, recording } from "./recorded.ts";

const pytest = (...lines) =>
  read(`${lines.join("\n")}\n${lines.filter((line) => /PASSED/.test(line)).length} passed in 0.1s`);
const tap = (...titles) =>
  read(`${titles.map((title, at) => `ok ${at + 1} - ${title}`).join("\n")}\n1..${titles.length}`);
const paired = (before, after, status = "passed") =>
  ids(withNamesOf(before, after), status).join() === ids(before, status).join();

Deno.test("a pass keeps its name when a value in it varies", () => {
  const withParameter = (value) => pytest(`t.py::test_ref[${value}] PASSED`, "t.py::test_zone PASSED");
  assert.ok(paired(withParameter(crypto.randomUUID()), withParameter(crypto.randomUUID())));
  assert.ok(paired(withParameter("Monday"), withParameter("Tuesday")));
  assert.ok(paired(pytest("t.py::test_ref_1_1700000000 PASSED"), pytest("t.py::test_ref_1_1700000009 PASSED")));
  assert.ok(paired(tap("refuses more than 20 kg"), tap("refuses more than 30 kg")));
  assert.ok(paired(tap("charges in EUR", "adds"), tap("adds", "charges in USD")));
});

Deno.test("a pass of another test does not stand in for one that is gone or skipped", () => {
  assert.ok(!paired(pytest("t.py::test_zone PASSED"), pytest("t.py::test_fee PASSED")));
  assert.ok(!paired(pytest("a.py::test_zone PASSED"), pytest("b.py::test_zone PASSED")));
  assert.ok(!paired(tap("refuses a heavy parcel"), tap("accepts any light letter")));
  assert.ok(!paired(tap("takes 1 kg", "takes 2 kg"), tap("takes 3 kg")));
  const [before, after] = [tap("takes 1 kg"), tap("takes 1 kg # SKIP", "takes 2 kg")];
  assert.deepEqual(withNamesOf(before, after), after);
});

Deno.test("an old failure is known again only where nothing but a generated value differs", () => {
  const failing = (value, error = "assert 0") => pytest(`FAILED t.py::test_ref[${value}] - ${error}`);
  assert.ok(paired(failing(crypto.randomUUID()), failing(crypto.randomUUID()), "failed"));
  assert.ok(paired(failing("2026-01-02T03:04:05.6"), failing("2026-01-02T03:04:09.1"), "failed"));
  assert.ok(!paired(failing(1), failing(2), "failed"));
  assert.ok(!paired(failing("2026-01-01", "assert 1 == 2"), failing("2026-02-28", "assert 3 == 2"), "failed"));
});

Deno.test("a Jest title is the same with and without its duration", () => {
  const timed = recording("jest-titles-slow");
  const untimed = timed.replace(/^( {2}✓.*) \(\d+ ms\)$/gm, "$1");
  assert.notEqual(untimed, timed);
  assert.deepEqual(read(untimed), read(timed));
});
