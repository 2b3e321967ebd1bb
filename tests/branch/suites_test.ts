import assert from "node:assert/strict";
import { findSuites } from "../../lib/suites/find_suites.ts";

async function commandsFor(files, onDisk = []) {
  const suites = await findSuites({
    paths: Object.keys(files),
    read: (paths) => Promise.resolve(new Map(paths.filter((path) => path in files).map((path) => [path, files[path]]))),
    isOnDisk: (path) => onDisk.includes(path),
  });
  return suites.map(({ command }) => command);
}

const npm = (test, more = {}) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) });
const UNITTEST = "import unittest\nclass T(unittest.TestCase): pass\n";
const GO = { "go.mod": "", "a_test.go": "" };

const PROJECTS = [
  ["npm", npm("mocha"), "npm test"],
  ["a runner that would watch for ever", npm("tsc && vitest --coverage"), "CI=true npm test"],
  ["Create React App, which would too", npm("react-scripts test"), "CI=true npm test"],
  ["pnpm by its lock file", { ...npm("vitest run"), "pnpm-lock.yaml": "" }, "pnpm test"],
  [
    "Yarn by packageManager",
    { ...npm("jest", { packageManager: "yarn@4.1.0" }), "package-lock.json": "" },
    "yarn test",
  ],
  ["Bun with a script", { ...npm("vitest run"), "bun.lock": "" }, "bun run test"],
  ["Bun without one", { "package.json": "{}", "bun.lockb": "", "a.test.ts": "" }, "bun test"],
  ["the script of npm init", npm('echo "Error: no test specified" && exit 1')],
  ["a package.json that does not parse", { "package.json": "{" }],
  ["a Deno task", { "deno.jsonc": '{ /* c */ "tasks": { "test": { "command": "deno test -A" } } }' }, "deno task test"],
  ["Deno's own runner", { "deno.json": "{}", "a_test.ts": "" }, "deno test"],
  ["a Node package that is also on JSR", { ...npm("vitest run"), "deno.json": "{}", "a.test.ts": "" }, "npm test"],
  ["pytest by a manifest", { "tox.ini": "deps = pytest", "tests/test_a.py": UNITTEST }, "python3 -m pytest -v"],
  ["pytest by its tests", { "test_a.py": "def test_a(): pass" }, "python3 -m pytest -v"],
  ["a src layout", { "conftest.py": "", "src/a/__init__.py": "" }, "PYTHONPATH=src python3 -m pytest -v"],
  ["unittest", { "test_a.py": UNITTEST }, "python3 -m unittest -v"],
  ["unittest in a package", { "tests/__init__.py": "", "tests/test_a.py": UNITTEST }, "python3 -m unittest -v"],
  ["unittest in a folder", { "my tests/test_a.py": UNITTEST }, "python3 -m unittest discover -s 'my tests' -v"],
  ["a Python helper in a Node project", { ...npm("jest"), "scripts/test_a.py": UNITTEST }, "npm test"],
  ["Go", GO, "go test ./..."],
  ["Go with no test", { "go.mod": "" }],
  ["Cargo", { "Cargo.toml": "[package]" }, "cargo test --no-fail-fast"],
  ["a Cargo workspace", { "Cargo.toml": "[workspace]\n" }, "cargo test --workspace --no-fail-fast"],
  ["Maven", { "pom.xml": "" }, "mvn test -B"],
  ["Maven's wrapper", { "pom.xml": "", "mvnw": "" }, "./mvnw test -B"],
  ["Gradle", { "build.gradle.kts": "", "gradlew": "" }, "./gradlew test"],
  ["make", { "Makefile": "all:\n\tcc a.c\r\ncheck test: all\r\n\t./a.out\r\n" }, "make test"],
  [
    "a makefile with no such target",
    { ...GO, "Makefile": "test := 1\n.PHONY: test\ntest-all:\n\tx\n" },
    "go test ./...",
  ],
  ["make around Go", { ...GO, "Makefile": "test: lint \\\n  unit\nunit:\n\t$(GO) test ./...\n" }, "make test"],
  ["npm around make", { ...npm("make test"), "Makefile": "test:\n\t./run\n" }, "npm test"],
  ["make beside Go", { ...GO, "Makefile": "test:\n\t./e2e\nunit:\n\tgo test\n" }, "go test ./...", "make test"],
  ["two languages", { ...npm("jest"), ...GO }, "npm test", "go test ./..."],
  ["one folder down", { "api/setup.py": "", "api/test_a.py": UNITTEST }, "cd api && python3 -m unittest -v"],
  ["only an example", { "examples/go.mod": "", "examples/a_test.go": "" }],
];

for (const [name, files, ...expected] of PROJECTS) {
  Deno.test(`the suite of ${name}`, async () => assert.deepEqual(await commandsFor(files), expected));
}

Deno.test("a virtual environment in the project runs its tests", async () => {
  assert.deepEqual(await commandsFor({ "pytest.ini": "" }, [".venv/bin/python"]), [".venv/bin/python -m pytest -v"]);
});
