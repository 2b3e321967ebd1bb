import assert from "node:assert/strict";
import { treeOfCommit } from "../../lib/tree/patches.ts";
import { Trees } from "../../lib/tree/trees.ts";
import { projectTest } from "../support/project.ts";

projectTest("trees are composed from nothing and back to nothing, whatever the names", async (p) => {
  await p.sh("git init -q");
  const trees = await Trees.open(p.root, p.path("../state"));
  const empty = await treeOfCommit(trees, undefined);
  const names = ['"quoted" \\ é', "a/b/c", "line\nbreak"];
  const full = await trees.compose(empty, names.map((name) => [name, `${name}\n`]));
  assert.deepEqual(await trees.paths(full), names);
  const swapped = await trees.compose(full, [["a", "a file now\n"], ["a/b/c", undefined]]);
  assert.deepEqual([...await trees.read(swapped, ["a", "a/b/c"])], [["a", "a file now\n"]]);
  assert.equal(await trees.compose(full, names.map((name) => [name, undefined])), empty);
});
