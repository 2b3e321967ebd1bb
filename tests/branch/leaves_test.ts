import assert from "node:assert/strict";
import { leavesOf } from "../../lib/loosening/leaves.ts";
import { readData } from "../../lib/loosening/read_data.ts";

Deno.test("a YAML list or map that holds itself is read once", async () => {
  const data = await readData("ci.yml", "a: &a [x, *a]\nb: &b { c: y, d: *b }\n");
  assert.deepEqual(leavesOf(data).map(({ keys, value }) => `${keys.join(".")}=${value}`), ["a=x", "b.c=y"]);
});
