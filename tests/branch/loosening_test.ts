import assert from "node:assert/strict";
import { lostSteps, stepsInLines } from "../../lib/loosening/check_steps.ts";
import { leavesOf } from "../../lib/loosening/leaves.ts";
import { readData } from "../../lib/loosening/read_data.ts";

Deno.test("a YAML list or map that holds itself is read once", async () => {
  const data = await readData("ci.yml", "a: &a [x, *a]\nb: &b { c: y, d: *b }\n");
  assert.deepEqual(leavesOf(data).map(({ keys, value }) => `${keys.join(".")}=${value}`), ["a=x", "b.c=y"]);
});

Deno.test("Clippy does the work of cargo check, but not the other way round", () => {
  const lost = (...versions) => lostSteps(...versions.map((command) => stepsInLines("ci/run", command))).length;
  assert.deepEqual([lost("cargo check", "cargo clippy"), lost("cargo clippy", "cargo check")], [0, 1]);
});
