import assert from "node:assert/strict";
import { changeKindOf, changesCode } from "../../lib/branch/change_kind.ts";
import { findCheckFiles } from "../../lib/proof/check_files.ts";
import { treeOfCommit } from "../../lib/tree/patches.ts";
import { Trees } from "../../lib/tree/trees.ts";
import { projectTest } from "../support/project.ts";
import { addNightFare, startBranch, SUITE, testFile } from "./support.ts";

projectTest("with no flag, base and suite are found and printed", async (p) => {
  await startBranch(p);
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /no change since main[^]*--base HEAD\^/);
  addNightFare(p);
  const { stderr } = await p.lc("gate", "--strict");
  assert.match(
    stderr,
    /^Base: {2}main at \w{12}, the default branch\nSuite: python3 -m unittest -v, from test_fares.py\n/,
  );
  assert.match(stderr, /1 proven red→green/);
});

projectTest("base is the pull request's target, else the remote's default branch, and on that HEAD", async (p) => {
  await startBranch(p);
  await p.sh("git branch release && git branch trunk && git checkout -q trunk && git clone -q . ../clone");
  const inCi = async (target) =>
    (await p.lc("gate", { cwd: "../clone", env: { GITHUB_BASE_REF: target }, exits: 2 })).stderr;
  assert.match(await inCi("release"), /no change since origin\/release/);
  assert.match(await inCi("gone"), /"gone" is not in this clone[^]*fetch-depth/);
  assert.match(await inCi(""), /no change since HEAD/);
  await p.sh("git checkout -qb work", { cwd: "../clone" });
  assert.match(await inCi(""), /no change since origin\/trunk/);
  await p.sh("git branch -D main");
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /Cannot tell what this branch will be merged into/);
});

projectTest("with no suite or several, it says what to type", async (p) => {
  await startBranch(p, { "Cargo.toml": "", "pom.xml": "" });
  p.append("README.md", "More.\n");
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /`lc gate --suite 'mvn test -B'`/);
  assert.match((await p.lc("gate", "--suite", "no-such-runner", { exits: 1 })).stderr, /fails on base too/);
  await p.sh("git rm -q Cargo.toml pom.xml test_fares.py && git commit -qm less");
  assert.match((await p.lc("gate", "--base", "HEAD", { exits: 2 })).stderr, /--suite <command>/);
});

projectTest("a job that was deleted does not turn into a branch check", async (p) => {
  await startBranch(p, { "plan.md": "- [ ] T1 Charge more at night\n" });
  await p.lc("init", "j", "--from", "plan.md", "--suite", SUITE);
  await p.commit();
  p.remove(".claude/loops/j/contract.jsonc");
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /There is no job/);
  p.remove(".claude");
  p.append("README.md", "More.\n");
  for (const _ of ["not committed", "committed"]) {
    assert.match((await p.lc("gate", { exits: 2 })).stderr, /job in .claude\/loops\/j was deleted/);
    await p.commit();
  }
  await p.lc("gate", "--seal", "0".repeat(12), { exits: 2 });
  await p.lc("gate", "--branch");
});

projectTest("a branch that only deletes a merged job passes the branch check", async (p) => {
  await startBranch(p, { "plan.md": "- [ ] T1 Charge more at night\n" });
  await p.lc("init", "j", "--from", "plan.md", "--suite", SUITE);
  await p.commit();
  await p.sh("git branch -f main HEAD && git rm -rq .claude");
  await p.commit();
  assert.match((await p.lc("gate", "--branch", "--strict")).stderr, /GATE PASSED .*suite green/);

  await p.sh("git commit -q --allow-empty -m Nothing");
  const { stderr } = await p.lc("gate", "--branch", "--base", "HEAD^", { exits: 2 });
  assert.match(stderr, /no change since HEAD\^.*\n.*an earlier commit/);
});

projectTest("docs run the suite once, and neither they nor tests and comments need a red", async (p) => {
  await startBranch(p);
  const gate = () => p.json("gate", "--strict", "--suite", `echo >> '${p.scratch}/runs'; ${SUITE} 2>/dev/null`);
  p.append("README.md", "More.\n");
  assert.deepEqual((await gate()).warnings, []);
  assert.equal(p.read("../runs"), "\n");
  p.replace("fares.py", "stops * 3", "stops * 3  # in cents");
  p.write("test_more.py", testFile({ none: ["fares.fare(0)", 2] }));
  assert.deepEqual((await gate()).warnings, []);
});

projectTest("a manifest is a change of tests only where it can select them", async (p) => {
  const scripts = (test, version) => JSON.stringify({ version, scripts: { test } });
  await startBranch(p, { "package.json": scripts("mocha", "1.0.0"), "Cargo.toml": 'version = "1.0.0"\n' });
  const trees = await Trees.open(p.root, p.path("../state"));
  const base = await treeOfCommit(trees, await p.sh("git rev-parse HEAD"));
  const kindWith = async (path, text) => {
    const head = await trees.compose(base, [[path, text]]);
    const sources = { globs: [], jobCommands: ["npm test"], proofs: [], deliverables: [] };
    return changeKindOf(trees, await findCheckFiles(trees, [base, head], sources), base, head);
  };
  assert.equal(await kindWith("package.json", scripts("mocha", "1.1.0")), "neither");
  assert.equal(await kindWith("package.json", scripts("mocha a.js", "1.0.0")), "tests");
  assert.equal(await kindWith("Cargo.toml", 'version = "1.1.0"\ndescription = "Fares"\n'), "neither");
  assert.equal(await kindWith("Cargo.toml", 'version = "1.0.0"\nautotests = false\n'), "tests");
  assert.equal(await kindWith("pyproject.toml", '[tool.pytest.ini_options]\naddopts = "-k a"\n'), "tests");
});

Deno.test("comments, docstrings and inline tests are no change of code, and indentation is", async () => {
  const edits = [
    [
      "a.py",
      'def f():\n    """Old."""\n    return 1\n',
      'def f():\n    """New."""\r\n\r\n    return 1  # why\r\n',
      false,
    ],
    ["a.py", "if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n", true],
    ["a.js", 'f("// old");\n', 'f("// new");\n', true],
    [
      "a.rs",
      "struct A {\n    a: u8,\n}\n",
      "struct A {\n    /// Size.\n    a: u8,\n}\n#[cfg(test)]\nmod t {}\n",
      false,
    ],
    ["a.h", 'char *a = "/* x */"; /* old */\n', 'char *a = "/* x */"; // new\n', false],
    ["a.h", 'char *a = "/* x */";\n', 'char *a = "/* y */";\n', true],
    ["a.sh", "# old\nls\n", "# new\nls\n", false],
    ["a.py", '__version__ = "1.0.0"\n', '__version__ = "1.1.0rc1"\n', false],
    ["a.py", 'def f():\n    version = "1.0"\n', 'def f():\n    version = "2.0"\n', true],
    ["eslint.config.js", "a", "b", false],
    ["lib/meson.build", "a", "b", false],
    ["fuzz/targets/a.rs", undefined, "fn main() {}\n", false],
    ["setup.py", undefined, "from setuptools import setup\nsetup()\n", false],
    ["app/setup.py", undefined, "import db\ndb.create()\n", true],
    ["a.go", undefined, "package a\nvar A = 1\n", true],
  ];
  for (const [path, before, after, expected] of edits) {
    assert.equal(await changesCode(path, before, after), expected, after);
  }
});
