import assert from "node:assert/strict";
import { RunTally } from "../../lib/proof/run_tally.ts";
import { withEnvironment } from "../../lib/system/environment.ts";
import { gate } from "../../mod.ts";
import { projectTest } from "../support/project.ts";
import { freeze } from "./support.ts";

Deno.test("the time left goes by each command's last run, and else by the average", () => {
  const tally = new RunTally();
  tally.expect("slow", 3);
  tally.expect("new", 2);
  assert.equal(tally.describe(), "0 runs done, about 5 left");
  tally.expect("quick", 1, 2000);
  tally.finish("slow", 10_000);
  assert.equal(tally.describe(), "1 run done, about 5 left (34 s)");
  tally.finish("slow", 600_000);
  assert.equal(tally.describe(2), "2 runs done, about 4 left (10 min)");
});

projectTest("the gate counts its runs down, kept ones too", async (p) => {
  await freeze(p, ["T1 Give the rate"], "test -f PLAN.md");
  p.write("rate.py", "RATE = 2\n");
  p.write("tests/rate.txt", "2\n");
  await p.lc("green", "T1", "--", "python3 -c 'import rate'");
  const counts = async () => {
    const said = [];
    await withEnvironment(p.root, p.env, () => gate({ progress: (text) => said.push(text) }));
    return [
      ...new Set(said.flatMap((text) => /^(\d+) runs? done, about (\d+) left \(/.exec(text)?.slice(1).join("+") ?? [])),
    ];
  };
  assert.deepEqual(await counts(), ["0+6", "1+5", "2+4", "3+3", "4+2", "5+1"]);
  assert.deepEqual(await counts(), ["0+6", "1+5"]);
});
