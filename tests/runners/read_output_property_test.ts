import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { fuzzing } from "../support/fuzzing.ts";
import { counts, read, recording } from "./recorded.ts";
import { RECORDINGS } from "./recordings.ts";

const OUTPUTS = Object.values(RECORDINGS).flatMap(Object.keys).map(recording);
const output = fc.constantFrom(...OUTPUTS);
const piece = fc.tuple(output, fc.nat(4000), fc.nat(4000)).map(([text, from, size]) => text.slice(from, from + size));

Deno.test("pieces of any output, in any order, give a sound report", async () => {
  const mixed = fc.array(fc.oneof(piece, output, fc.string({ unit: "binary" })), { maxLength: 6 });
  await fc.assert(
    fc.property(mixed, (pieces) => {
      const report = read(pieces.join(""));
      for (const amount of counts(report)) assert.ok(Number.isInteger(amount) && amount >= 0);
      assert.equal(new Set(report.tests.map(({ id }) => id)).size, report.tests.length);
      if (report.runners.length === 0) assert.deepEqual([...counts(report), ...report.tests], [0, 0, 0]);
    }),
    fuzzing(500),
  );
});

Deno.test("chatter before and after a run changes nothing", async () => {
  const chatter = fc.array(fc.lorem()).map((lines) => lines.map((line) => `${line}\n`).join(""));
  await fc.assert(
    fc.property(chatter, output, chatter, (before, run, after) => {
      assert.deepEqual(read(before + run + after), read(run));
    }),
    fuzzing(300),
  );
});
