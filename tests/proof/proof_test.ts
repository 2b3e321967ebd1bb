import assert from "node:assert/strict";
import { isCheckByName, isLikelyCheck } from "../../lib/proof/check_names.ts";
import { Proof } from "../../lib/proof/proof.ts";
import { scriptsOf } from "../../lib/proof/scripts.ts";

Deno.test("evident no-ops are told from commands that can fail", () => {
  const noOps = [
    "true",
    ":",
    "/bin/true",
    "exit 0",
    "false",
    "echo ok # pytest",
    "cd src && echo done",
    "ls -la",
    "sh -c 'echo hi'",
    "pytest || true",
    "pytest || echo failed",
    "pytest; exit 0",
    "(pytest || :)",
    "pytest 2>&1 | tail -1",
    "pytest\ntrue",
    "# only a remark",
  ];
  const real = [
    "pytest",
    "echo 2 | grep -q 2",
    "echo start\npytest",
    "pytest && echo ok",
    "pytest || exit 1",
    "pytest || { echo no; exit 1; }",
    "set -e; pytest; echo ok",
    "set -o pipefail; pytest | tail",
    "ls build/app",
    "test $(cat mode) = true",
    "grep -q a#b file",
    "make clean || true; make test",
    "python3 -c 'print(1) or true'",
    "pytest; exit $?",
    "for f in a b; do test -f $f || exit 1; done; echo ok",
    "echo hi | ./app",
    "test 3 = $(cat a | wc -l)",
    "out=$(pytest) && echo ok",
    'out="$(pytest)"',
    "diff a <(sort b | uniq)",
    "test `cat a | wc -l` = 3",
  ];
  for (const command of noOps) assert.ok(new Proof(command).noOp, command);
  for (const command of real) assert.equal(new Proof(command).noOp, undefined, command);
});

Deno.test("a proof is the same however it is spelled, and differs where its words do", () => {
  const { key } = new Proof("pytest -k tax");
  for (
    const same of [
      "  pytest  -k 'tax' # T2",
      'N=2 env M=3 pytest -k "tax";',
      "sh -c 'pytest -k tax' 2>&1",
      "export N=2; echo T2 && ./pytest -k tax",
      "pytest \\\n -k tax >/dev/null",
    ]
  ) {
    assert.equal(new Proof(same).key, key, same);
  }
  for (
    const other of [
      "pytest -k fee",
      "pytest '-k tax'",
      "pytest -k tax < input",
      "pytest -k tax#2",
      "! pytest -k tax",
    ]
  ) {
    assert.notEqual(new Proof(other).key, key, other);
  }
});

Deno.test("the scripts that a command runs are told from the files that it only reads", () => {
  const cases = {
    "sh check.sh": ["check.sh"],
    "bash -eu ./ci/all": ["ci/all"],
    "cd api && timeout 5 ./smoke && node --no-warnings probe.mjs data.json": ["api/smoke", "api/probe.mjs"],
    "uv run python tools/verify.py": ["tools/verify.py"],
    "deno run -A check.ts": ["check.ts"],
    "make test": ["Makefile", "makefile", "GNUmakefile"],
    "bash -euo pipefail all.sh": ["all.sh"],
    "bash -ec 'sh all.sh'": ["all.sh"],
    "make -C ci -f all.mk": ["ci/all.mk"],
    "python3 -m tools.verify": ["tools/verify.py", "tools/verify/__main__.py"],
    "python3 -m shop": [],
    "python3 -m doctest shop.py": [],
    "grep -q total shop.py": [],
    "node --test shop.js": [],
    "/usr/bin/grep -q a b": [],
  };
  for (const [command, files] of Object.entries(cases)) {
    assert.deepEqual(scriptsOf(command).files, files, command);
  }
  assert.deepEqual(scriptsOf("cd web && npm run -s check").tasks, [{
    manifest: "web/package.json",
    name: "check",
  }]);
});

Deno.test("check files are known by their usual names, and lookalikes are source", () => {
  const checks = [
    "tests/data/a.json",
    "pkg/test_cart.py",
    "cart_test.go",
    "src/cart.spec.tsx",
    "src/__snapshots__/a.snap",
    "src/test/java/A.java",
    "CartTest.java",
    "conftest.py",
    "vitest.config.mts",
    ".mocharc.json",
    "api/testdata/in.txt",
    "app/tests.py",
    "unittest.py",
  ];
  const source = [
    "src/contest.py",
    "latest/index.js",
    "attestation.go",
    "package.json",
    "pyproject.toml",
    "src/Latest.java",
    "specs/001/tasks.md",
  ];
  for (const path of checks) assert.ok(isCheckByName(path), path);
  for (const path of source) assert.ok(!isCheckByName(path) && !isLikelyCheck(path), path);
  assert.ok(isLikelyCheck("benches/sort.rs") && !isCheckByName("app/fixtures/users.json"));
});
