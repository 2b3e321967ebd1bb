// A three-item job on a tiny shop, in each language that the gate is tested on.
import assert from "node:assert/strict";
import { codesWithIds } from "./findings.ts";
import { jsonl, projectTest } from "./project.ts";
import { compareWithRecording, transcriptOf } from "./recording.ts";

export const JOB = ".claude/loops/shop";

/** Each item is one function of `n`: its name, its body, and a pair that its test asserts. */
export const ITEMS = {
  T1: { name: "tax", body: "n * 2", input: 21, output: 42 },
  T2: { name: "fee", body: "n + 7", input: 30, output: 37 },
  T3: { name: "net", body: "n - 4", input: 50, output: 46 },
};
const OLD = { name: "gross", body: "n * 10", input: 3, output: 30 };

export const PYTHON = {
  name: "Python",
  source: "shop.py",
  suite: "python3 -m unittest",
  files: { "tests/__init__.py": "", ".gitignore": "local*\n__pycache__/\n" },
  define: (name, body) => `def ${name}(n):\n    return ${body}\n\n\n`,
  testPath: (name) => `tests/test_${name}.py`,
  proof: (name) => `python3 -m unittest tests.test_${name}`,
  respelled: (name) => `python3 -m unittest -v -k test_${name}`,
  matchesNothing: "python3 -m unittest -k nothing_at_all",
  test: (name, actual, expected, skip) =>
    `import unittest\nimport shop\n\n\nclass Shop(unittest.TestCase):\n${skip ? '    @unittest.skip("later")\n' : ""}` +
    `    def test_${name}(self):\n        self.assertEqual(shop.${actual}, ${expected})\n`,
  exitEarly: "__import__('os')._exit(0)",
  ignoredModule: {
    path: "local_net.py",
    text: "def net(n):\n    return n - 4\n",
    call: "__import__('local_net').net(n)",
  },
};

export const PYTEST = { ...PYTHON, needs: ["pytest"] };

export const NODE = {
  name: "JavaScript",
  source: "shop.cjs",
  suite: "node --test",
  files: { ".gitignore": "local*\nnode_modules\n" },
  define: (name, body) => `exports.${name} = function ${name}(n) {\n  return ${body};\n};\n`,
  testPath: (name) => `test/${name}.test.cjs`,
  proof: (name) => `node --test test/${name}.test.cjs`,
  respelled: (name) => `node --test --test-name-pattern=${name}_works`,
  matchesNothing: "node --test --test-name-pattern=nothing_at_all",
  test: (name, actual, expected, skip) =>
    `const assert = require("node:assert");\nconst test = require("node:test");\nconst shop = require("../shop.cjs");\n\n` +
    `test${skip ? ".skip" : ""}("${name}_works", () => {\n  assert.strictEqual(shop.${actual}, ${expected});\n});\n`,
  exitEarly: "process.exit(0)",
  ignoredModule: {
    path: "local_net.cjs",
    text: "exports.net = (n) => n - 4;\n",
    call: 'require("./local_net.cjs").net(n)',
  },
};

export const GO = {
  name: "Go",
  needs: ["go"],
  source: "shop.go",
  suite: "go test ./...",
  files: { "go.mod": "module example.invalid/shop\n\ngo 1.19\n", ".gitignore": "local*\n" },
  header: "package shop\n\n",
  define: (name, body) => `func ${name}(n int) int {\n\treturn ${body}\n}\n\n`,
  testPath: (name) => `${name}_test.go`,
  proof: (name) => `go test -run Test_${name} ./...`,
  test: (name, actual, expected, skip) =>
    `package shop\n\nimport "testing"\n\nfunc Test_${name}(t *testing.T) {\n${skip ? "\tt.Skip()\n" : ""}` +
    `\tif ${actual} != ${expected} {\n\t\tt.Fatal("wrong")\n\t}\n}\n`,
};

export const RUST = {
  name: "Rust",
  needs: ["cargo"],
  source: "src/lib.rs",
  suite: "cargo test --offline",
  files: {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    ".gitignore": "target\nCargo.lock\n",
  },
  define: (name, body) => `pub fn ${name}(n: i32) -> i32 {\n    return ${body};\n}\n\n`,
  testPath: (name) => `tests/${name}.rs`,
  proof: (name) => `cargo test --offline --test ${name}`,
  test: (name, actual, expected, skip) =>
    `#[test]\n${skip ? "#[ignore]\n" : ""}fn ${name}_works() {\n    assert_eq!(shop::${actual}, ${expected});\n}\n`,
};

export class Shop {
  constructor(p, language) {
    Object.assign(this, { p, language, transcripts: [] });
    const stubs = Object.values(ITEMS).map(({ name }) => language.define(name, "n"));
    p.write(language.source, (language.header ?? "") + language.define(OLD.name, OLD.body) + stubs.join(""));
    p.writeAll(language.files);
    this.writeTest(OLD);
    const tasks = Object.entries(ITEMS).map(([id, { name }]) => `- [ ] ${id} Work out the ${name}\n`);
    p.write("ROADMAP.md", `# Roadmap\n\n- [x] T0 Work out the gross\n${tasks.join("")}`);
  }

  /** Leaves only these items open, since each one costs runs at the gate. */
  only(...ids) {
    const isKept = (line) => !line.startsWith("- [ ]") || ids.some((id) => line.includes(` ${id} `));
    this.p.write("ROADMAP.md", this.p.read("ROADMAP.md").split("\n").filter(isKept).join("\n"));
  }

  /** Commits, and freezes with the suite unless the flags name a check. */
  async start(...flags) {
    await this.p.commit();
    return this.freeze(...flags);
  }

  freeze(...flags) {
    const check = flags.includes("--oracle") || flags.includes("--suite") ? [] : ["--suite", this.language.suite];
    return this.p.lc("init", "shop", "--from", "ROADMAP.md", "--mode", "done", ...check, ...flags);
  }

  /** `item` is an id, or `{ name, input, output }`. */
  writeTest(item, changes = {}) {
    const { name, input, output, skip } = { ...ITEMS[item] ?? item, ...changes };
    this.p.write(this.language.testPath(name), this.language.test(name, `${name}(${input})`, output, skip));
  }

  proof(id) {
    return this.language.proof(ITEMS[id].name);
  }

  setBody(name, old, body) {
    this.p.replace(this.language.source, this.language.define(name, old), this.language.define(name, body));
  }

  implement(id, body = ITEMS[id].body) {
    this.setBody(ITEMS[id].name, "n", body);
  }

  /** Changes what the function that was there before the job returns; with `retest`, its test too. */
  breakOld({ retest = false } = {}) {
    this.setBody(OLD.name, OLD.body, "n * 11");
    if (retest) this.writeTest(OLD, { output: 33 });
  }

  get oldTest() {
    return this.language.testPath(OLD.name);
  }

  red(id) {
    this.writeTest(id);
    return this.p.lc("red", id, "--", this.proof(id));
  }

  async deliver(...ids) {
    for (const id of ids) {
      await this.red(id);
      this.implement(id);
      await this.p.lc("green", id);
    }
  }

  /** Does the work and writes the rows by hand, which is quicker than the steps. */
  deliverByHand(...ids) {
    for (const id of ids) {
      this.writeTest(id);
      this.implement(id);
      this.claim(id, this.proof(id));
    }
  }

  claim(id, command, fields = {}) {
    const place = `${this.language.source}:1`;
    const row = {
      id,
      verdict: "PASS",
      evidence: [place],
      proof_cmd: command,
      fix: place,
      fix_verdict: "PASS",
      ...fields,
    };
    this.p.append(`${JOB}/verdicts.jsonl`, jsonl([row]));
  }

  /** The gate has to find exactly these, each as `code` or `code id`. Gives the result. */
  async gateFinds(expected, ...flags) {
    const done = await this.p.lc("gate", ...flags, "--json", { exits: [0, 1] });
    this.transcripts.push(transcriptOf(flags, done, this.p));
    const result = JSON.parse(done.stdout);
    assert.deepEqual(codesWithIds(result.findings), expected, JSON.stringify(result.findings, null, 2));
    assert.equal(result.passed, expected.length === 0);
    return result;
  }

  /** Runs the `lc` command that a hint gives in backticks, as an agent would paste it. */
  follow(hint) {
    return this.p.sh(/`(lc [^`]+)`/.exec(hint)[1].replace("<why>", "it is meant"));
  }
}

/** One test for each language. The options are those of `projectTest`. */
export function shopTest(name, languages, body, options = {}) {
  for (const language of [languages].flat()) {
    const scenario = `${name} (${language.name})`;
    projectTest(scenario, async (p) => {
      const shop = new Shop(p, language);
      await body(shop, p);
      compareWithRecording(scenario, shop.transcripts);
    }, { needs: language.needs, ...options });
  }
}

export const exceptionKinds = ({ exceptions }) => exceptions.map(({ kind }) => kind);
