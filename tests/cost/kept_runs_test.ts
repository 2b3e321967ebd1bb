import assert from "node:assert/strict";
import { withEnvironment } from "../../lib/system/environment.ts";
import { KeptRuns } from "../../lib/proof/kept_runs.ts";
import { TreeRunner } from "../../lib/proof/tree_runner.ts";
import { Trees } from "../../lib/tree/trees.ts";
import { codesWithIds } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import { counted, freeze, withRuns } from "./support.ts";

/** Gives a function that runs a command on a tree which is not head, as a new gate would. */
async function onAnotherTree(p) {
  p.write(".gitignore", "node_modules\n.env\ndata\n");
  p.write("app.py", "");
  await p.commit();
  return (command, { env, work = (runner, tree, probe) => runner.runOne(tree, probe), ...options } = {}) =>
    withEnvironment(p.root, { ...p.env, ...env }, async () => {
      const state = p.path("../state/job");
      const trees = await Trees.open(p.root, state);
      const { tree: head } = await trees.snapshot();
      const tree = await trees.compose(head, [["other.txt", "other\n"]]);
      const terms = { state, owner: p.root, head, carry: ["data"], timeoutSeconds: 60, keeping: "reuse", ...options };
      return TreeRunner.use(trees, terms, (runner) => work(runner, tree, { command, label: "" }));
    });
}

projectTest("a kept run is not used once anything that it may depend on is different", async (p) => {
  p.write("node_modules/pad/index.js", "1");
  p.write("../linked/index.js", "1");
  Deno.symlinkSync(p.path("../linked"), p.path("node_modules/linked"));
  p.write(".env", "RATE=1");
  p.write("data/.cache/rates", "1");
  p.write("../imported/rates.py", "1");
  p.stub("tool", "");
  const run = await onAnotherTree(p);
  const options = { env: { PYTHONPATH: p.path("../imported") } };
  let command = "tool; git --version";
  const keepingTime = (path, text) => {
    const { mtime } = Deno.statSync(p.path(path));
    p.write(path, text);
    Deno.utimeSync(p.path(path), mtime, mtime);
  };
  const changes = {
    "a dependency": () => p.write("node_modules/pad/index.js", "2"),
    "a removed dependency": () => p.remove("node_modules/pad"),
    "a linked dependency": () => p.write("../linked/index.js", "2"),
    "an .env of the same size and time": () => keepingTime(".env", "RATE=2"),
    "a carried file": () => p.write("data/.cache/rates", "2"),
    "a library on the import path": () => p.write("../imported/rates.py", "2"),
    "the program": () => p.append("../bin/tool", "true\n"),
    "a new program": () => p.write("../bin/other", ""),
    "a variable": () => options.env.RATE = "2",
    "the set-up": () => options.setup = "true",
    "the result files": () => options.results = ["out.xml"],
    "the history": () => p.sh("git tag v1"),
    "the tree": () => p.write("app.py", "RATE = 2\n"),
    "the command": () => command += " ",
    "the build of lc": () => globalThis.LC_COMMIT = "another",
  };
  await run(command, options);
  assert.equal((await run(command, options)).kept, true);
  for (const [what, change] of Object.entries(changes)) {
    await change();
    assert.equal((await run(command, options)).kept, undefined, what);
  }
  p.write("node_modules/.cache/jest", "1");
  assert.equal((await run(command, { ...options, env: { ...options.env, SHLVL: "9" } })).kept, true);
});

projectTest("a run that was cut off, killed, not set up or flaky is not kept", async (p) => {
  const run = await onAnotherTree(p);
  const cases = [["sleep 5", { timeoutSeconds: 0.05 }], ["kill -9 $$"], ["no-such-program"], ["true", {
    setup: "false",
  }]];
  for (const [command, options] of cases) {
    await run(command, options);
    assert.equal((await run(command, options)).kept, undefined, command);
  }
  const toggles = `rmdir '${p.scratch}/toggle' || ! mkdir '${p.scratch}/toggle'`;
  const twice = (runner, tree, probe) => runner.retry(tree, probe);
  await run(toggles);
  assert.equal((await run(toggles, { work: twice })).flaky.kept, true);
  assert.equal((await run(toggles)).kept, undefined);
});

projectTest("a second gate runs head alone, and --fresh and --seal run all and correct what was kept", async (p) => {
  await freeze(p, ["T1 Give the rate"], counted(p, "test -f PLAN.md"));
  p.write("rate.py", "RATE = 2\n");
  await p.lc("green", "T1", "--", counted(p, `test -d '${p.scratch}/unseen' || python3 -c 'from rate import RATE'`));
  const first = await withRuns(p, "gate");
  const second = await withRuns(p, "gate");
  assert.deepEqual([first.runs, second.runs], [5, 2]);
  assert.equal(second.exitLine, first.exitLine);
  assert.deepEqual(second.items[0].runs.filter(({ kept }) => kept).map(({ role }) => role), ["frozen"]);
  assert.equal((await withRuns(p, "gate", "--seal", first.seal)).runs, 5);
  p.write("../unseen/file", "");
  assert.deepEqual(codesWithIds((await p.json("gate", "--fresh", { exits: 1 })).findings), ["never-red T1"]);
  await p.lc("gate", { exits: 1 });
});

projectTest("the store drops what is old, damaged or too much", (p) => {
  const kept = new KeptRuns(p.path("kept"), "", "reuse");
  const recall = (command) => kept.recall({ command });
  const files = () => [...Deno.readDirSync(p.path("kept"))].map(({ name }) => p.path(`kept/${name}`));
  const keepAged = (key, hours) => {
    const before = p.exists("kept") ? files() : [];
    kept.keep({ command: key }, "12345678");
    const time = new Date(Date.now() - hours * 3600_000);
    Deno.utimeSync(files().find((path) => !before.includes(path)), time, time);
  };
  for (const hours of [25, 2, 1]) keepAged(hours, hours);
  assert.deepEqual([25, 2, 1].map((key) => recall(key)), [undefined, "12345678", "12345678"]);
  kept.prune(15);
  assert.deepEqual([files().length, recall(1)], [1, "12345678"]);
  Deno.writeTextFileSync(files()[0], '"123');
  assert.equal(recall(1), undefined);
});
