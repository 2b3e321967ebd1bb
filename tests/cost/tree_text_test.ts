import assert from "node:assert/strict";
import { TreeText } from "../../lib/tree/tree_text.ts";
import { Trees } from "../../lib/tree/trees.ts";
import { projectTest } from "../support/project.ts";

projectTest("a tree that has been read whole answers a search as git does", async (p) => {
  p.write("app/a b.py", "rate = 1\r\n");
  p.write("app/ü.py", "Rate = rate\n");
  p.write("app/rate.bin", "rate\0");
  p.write("above.py", "rate\n");
  Deno.symlinkSync("rate.bin", p.path("app/link"));
  await p.commit();
  const trees = await Trees.open(p.path("app"), p.path("../state"));
  const { tree } = await trees.snapshot();
  const text = new TreeText(trees, tree);
  for (let at = 0; at < 20; at++) await text.search(`word ${at}`);
  assert.deepEqual(await text.search("rate"), ["../above.py", "a b.py", "ü.py"]);
  assert.deepEqual(await text.search("Rate"), await trees.search(tree, "Rate"));
  assert.deepEqual([...await text.read(["ü.py", "gone.py"])], [["ü.py", "Rate = rate\n"]]);
});
