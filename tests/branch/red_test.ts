import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";
import { startBranch, SUITE } from "./support.ts";

projectTest("a suite that fails after its tests is refused, and says whether base failed too", async (p) => {
  await startBranch(p, { "style.txt": "untidy\n" });
  const refusal = async (check) => (await p.json("gate", "--suite", `${SUITE} && ${check}`, { exits: 1 })).findings[0];
  p.append("README.md", "More.\n");
  const old = await refusal("grep -qx tidy style.txt");
  assert.match(`${old.message}. ${old.hint}`, /also fails on base with the dependencies .*\. It fails on base too/);
  assert.doesNotMatch(JSON.stringify(await refusal("test $(wc -l < README.md) = 1")), /fails on base/);
});

projectTest(
  "a suite that was found is refused where none of its tests loads, and one that was named says so",
  async (p) => {
    await startBranch(p, { "test_fares.py": "import unittest, not_installed\nclass T(unittest.TestCase): pass\n" });
    p.replace("fares.py", "stops * 3", "3 * stops");
    const [{ code, hint }] = (await p.json("gate", { exits: 1 })).findings;
    assert.deepEqual([code, /install the project's dependencies/.test(hint)], ["suite-failed", true]);
    const { exitLine, warnings } = await p.json("gate", "--suite", SUITE);
    assert.match(exitLine, /suite no worse · no test passed/);
    assert.deepEqual(warnings.map(({ code }) => code), ["suite-never-red"]);
  },
);

projectTest("a test file that never loaded is not taken for the red of a refactor", async (p) => {
  await startBranch(p, { "test_old.py": "import not_installed\n", "stops.py": "def first():\n    return 1\n" });
  p.replace("stops.py", "return 1", "return 0 + 1");
  const { exceptions } = await p.json("gate");
  assert.deepEqual(exceptions.map(({ kind }) => kind), ["old-failure"]);
});

projectTest("a new doctest is named as a test that base lacks", async (p) => {
  await startBranch(p);
  p.append("fares.py", '\n\ndef twice(n):\n    """\n    >>> twice(2)\n    4\n    """\n    return n * 2\n');
  const { warnings } = await p.json("gate", "--suite", "python3 -m doctest fares.py");
  assert.match(warnings[0].message, /lacks the new tests inside fares.py/);
});

projectTest("an inline Rust test goes red on base, unless its file is new", async (p) => {
  const source = (name, body, cases) =>
    `pub fn ${name}(n: i32) -> i32 {\n    ${body}\n}\n\n#[cfg(test)]\nmod tests {\n${
      cases.map(([n, value], at) =>
        `    #[test]\n    fn t${at}() {\n        assert_eq!(super::${name}(${n}), ${value});\n    }\n`
      )
        .join("")
    }}\n`;
  const old = source("fare", "n * 3", [[2, 6]]);
  p.write("Cargo.toml", '[package]\nname = "fares"\nversion = "0.1.0"\n');
  p.write("src/lib.rs", old);
  await p.commit();
  await p.sh("git checkout -qb topic");
  const gate = () => p.json("gate", "--suite", "cargo test --offline --lib");
  p.write("src/lib.rs", source("fare", "n.abs() * 3", [[2, 6], [-4, 12]]));
  const fixed = await gate();
  assert.deepEqual([fixed.warnings, fixed.items[0].basis], [[], "red-green"]);
  p.write("src/lib.rs", `pub mod night;\n${old}`);
  p.write("src/night.rs", source("night", "n * 5", [[2, 10]]));
  assert.match((await gate()).warnings[0].message, /lacks the new tests inside src\/night.rs/);
}, { needs: ["cargo"] });
