import assert from "node:assert/strict";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";

const ZONE = "def zone(km):\n    return km // 50\n";

function tests(bodies) {
  const methods = Object.entries(bodies).map(([name, body]) => `    def test_${name}(self): self.${body}\n`);
  return `import unittest\nfrom post import *\nclass T(unittest.TestCase):\n${methods.join("")}`;
}

projectTest("a branch is warned of each old test that would still pass, and of a weak new one", async (p) => {
  const far = "assertEqual(zone(500), 10)";
  p.write(".gitignore", "__pycache__\n");
  p.write("post.py", `${ZONE}RATE = 3\n`);
  p.write("test_post.py", tests({ far, near: "assertEqual(zone(120), 2)", rate: "assertEqual(RATE, 3)" }));
  await p.commit();
  p.write("post.py", `${ZONE}RATE = 4\ndef label(km):\n    return {"zone": zone(km)}\n`);
  p.write("test_post.py", tests({ far, label: "assertTrue(label(70))" }));
  const gate = (exits, ...waived) =>
    p.json("gate", "--base", "main", "--suite", "python3 -m unittest", ...waived.map((t) => `--waive=${t}`), { exits });

  const { findings, warnings } = await gate(1);
  assert.deepEqual([codes(findings), codes(warnings)], [["old-checks-broken"], ["test-removed", "weak-test"]]);
  assert.equal(warnings[0].message, 'The old test "test_near" is gone');
  const waived = await gate(0, "test_post.py::test_rate", "test-removed:test_post.py::test_near");
  assert.deepEqual([codes(waived.warnings), waived.exceptions.length], [["weak-test"], 2]);
});

projectTest("a branch that changes no code is asked what it loosens", async (p) => {
  p.write("mypy.ini", "[mypy]\nstrict = True\n");
  // One file for each parser, since the bundle loads them in another way than the source does.
  const floors = (n) => {
    p.write(".github/workflows/ci.yml", `jobs: { ci: { steps: [{ run: c8 --lines ${n} }] } }`);
    p.write("pom.xml", `<project><limit><minimum>${n}</minimum></limit></project>`);
    p.write("pyproject.toml", `tool.coverage.report.fail_under = ${n}`);
    p.write(".nycrc", `{ "branches": ${n} }`);
  };
  floors(90);
  await p.commit();
  floors(50);
  p.write("mypy.ini", "[mypy]\nstrict = False\n");
  const flags = ["--base", "main", "--suite", "test -f mypy.ini", "--deny", "check-loosened"];
  const { findings } = await p.json("gate", ...flags, "--waive", "check-loosened:.nycrc", { exits: 1 });
  assert.deepEqual(
    findings.map(({ location }) => location).sort(),
    [".github/workflows/ci.yml:1", "mypy.ini:2", "pom.xml:1", "pyproject.toml:1"],
  );
}, { endToEnd: true });

projectTest("old tests run with the old settings of a manifest, unless they cannot load with them", async (p) => {
  const settings = (line) => p.write("pyproject.toml", `[tool.pytest.ini_options]\n${line}\n`);
  const gate = (exits) => p.json("gate", "--base", "main", "--suite", "python3 -m pytest -q", { exits });
  p.write(".gitignore", "__pycache__\n.pytest_cache\n");
  p.write("post.py", ZONE);
  p.write("test_post.py", tests({ far: "assertEqual(zone(500), 10)" }));
  settings('filterwarnings = ["error"]');
  await p.commit();

  p.write("post.py", ZONE.replace("    return", '    __import__("warnings").warn("old")\n    return'));
  settings('filterwarnings = ["default"]');
  assert.deepEqual(codes((await gate(1)).findings), ["old-checks-broken"]);

  p.write("post.py", ZONE);
  p.write("test_new.py", tests({ near: "assertEqual(zone(120), 2)" }));
  settings('filterwarnings = ["error"]\naddopts = "--ignore test_post.py"');
  assert.match((await gate(0)).warnings.find(({ code }) => code === "test-removed").message, /leave out 1 old test/);

  p.remove("post.py");
  p.write("src/post.py", ZONE);
  settings('filterwarnings = ["error"]\npythonpath = ["src"]');
  assert.ok(codes((await gate(0)).warnings).includes("new-test-settings"));
}, { needs: ["pytest"] });
