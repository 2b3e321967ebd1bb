import assert from "node:assert/strict";
import { InputError } from "../../lib/errors.ts";
import { readReport } from "../../lib/schedule/formats/read.ts";
import { tidy } from "../../lib/schedule/tidy.ts";
import { FIXTURES, jsonl } from "../support/project.ts";

const read = async (format, text) => tidy(await readReport(format, text, "report", "/project"), "/project");
const places = ({ sightings }) => sightings.map(({ path, line, message }) => [path, line, message]);
const recorded = (name) => Deno.readTextFileSync(`${FIXTURES}/schedule/output/${name}`);
const refuses = (format, text, pattern) =>
  assert.rejects(
    read(format, text),
    (error) => error instanceof InputError && pattern.test(error.message),
    text,
  );

Deno.test("lines: each way to name a place is read", async () => {
  const cases = {
    "a.py:3: unused": ["a.py", 3, "unused"],
    "./src/a.c:3:14: warning: shadowed": ["src/a.c", 3, "warning: shadowed"],
    "notes.md:7:TODO at 10:30: call": ["notes.md", 7, "TODO at 10:30: call"],
    "docs/a.md:7:3 MD009 trailing space": ["docs/a.md", 7, "MD009 trailing space"],
    "/project/my docs/a b.md:1: dead link in /project/x": ["my docs/a b.md", 1, "dead link in x"],
    "C:\\work\\a.cs:9: unused": ["C:/work/a.cs", 9, "unused"],
    "2027 plan.md:2: vague": ["2027 plan.md", 2, "vague"],
    "  Makefile:4: no rule\r\n": ["Makefile", 4, "no rule"],
    "file:///project/a%20b.ts: line 2, col 4 - unused": ["a b.ts", 2, "unused"],
  };
  for (const [line, expected] of Object.entries(cases)) {
    assert.deepEqual(places(await read("lines", line)), [expected]);
  }
});

Deno.test("lines: times, addresses, stack frames and quoted source are not findings", async () => {
  const noise = [
    "12:30:45 started",
    "2027-01-04 12:30:45: loading",
    "[2027-01-04T12:30:45Z] loading",
    "see http://localhost:8080: it is up",
    "    at load (/x/a.js:1:2)",
    "12 | x = a[1:2:3]",
    "12 x = a[b.c:2:3]",
  ];
  assert.deepEqual(places(await read("lines", ["a.py:1: real", ...noise].join("\n"))), [["a.py", 1, "real"]]);
});

Deno.test("lines: the recorded output of ESLint and tsc is read", async () => {
  const eslint = await read("lines", recorded("eslint.txt"));
  assert.deepEqual(eslint.sightings.map(({ path, line, rule }) => `${path}:${line} ${rule}`), [
    "src/cart.js:1 no-unused-vars",
    "src/cart.js:3 eqeqeq",
    "src/cart.js:4 no-debugger",
  ]);
  const tsc = places(await read("lines", recorded("tsc.txt")));
  assert.deepEqual(tsc.map(([path, line]) => `${path}:${line}`), ["src/price.ts:1", "src/price.ts:2"]);
  assert.deepEqual(places(await read("lines", recorded("tsc_pretty.txt"))), tsc);
});

Deno.test("lines: in recorded output, a place that only explains a finding is not one", async () => {
  const found = async (text) =>
    (await read("lines", text)).sightings.map(({ path, line, quoteHash }) => `${path}:${line}${quoteHash ? "+" : ""}`);
  const types = Deno.readTextFileSync(`${FIXTURES}/schedule/scanned/types.txt`);
  assert.deepEqual(await found(types), ["src/t.ts:3+", "src/t.ts:6+", "src/t.ts:7+", "src/u.ts:1+"]);
  assert.deepEqual(await found(recorded("gcc.txt")), ["c.c:3+", "c.c:3+", "c.c:4+", "c.c:4+", "undefined:undefined"]);
  assert.deepEqual(await found(recorded("rustc.txt")), ["r.rs:4+"]);
  assert.deepEqual(await found(recorded("ruff.txt")), ["src/a.py:1+", "src/a.py:2+", "src/a.py:6+"]);
  assert.deepEqual(await found("# g\n./a.go:3:5: x redeclared\n\t./a.go:2:5: other declaration of x\n"), ["a.go:3"]);
  assert.deepEqual(await found("A.java:1: error: bad\nint a = b;\n        ^\n1 error\n"), ["A.java:1+"]);
  const notes = "a.sh:1:1: warning: unused [SC2034]\na.sh:2:1: note: quote it [SC2086]\nvet: b.go:3:5: undefined\n";
  assert.deepEqual(await found(notes), ["a.sh:1", "a.sh:2", "b.go:3"]);
});

Deno.test("lines: an error with no line is a finding beside others, and a summary is not", async () => {
  const beside = async (line) => places(await read("lines", `a.py:1: old\n${line}\n`)).slice(1);
  const errors = [
    "error TS2688: Cannot find type definition file for 'parcel'.",
    "error[E0463]: can't find crate for `std`",
    "mypy: error: Cannot read file 'b.py'",
    "CSC : error CS2001: Source file is missing",
    "[ERROR] Cannot resolve dependencies",
    "TypeError: rule is not a function",
  ];
  for (const line of errors) {
    assert.deepEqual(await beside(line), [[undefined, undefined, line]]);
    await refuses("lines", line, /^report:1: /);
  }
  assert.deepEqual(await beside("./pkg/b.py: error: found twice"), [["pkg/b.py", undefined, "error: found twice"]]);
  assert.deepEqual(await beside("b.css: cannot be parsed"), [["b.css", undefined, "cannot be parsed"]]);
  const others = [
    "error: aborting due to 2 previous errors",
    "error: could not compile `shop`",
    "error: Found 3 problems",
    'error: script "lint" exited with code 1',
    "error Command failed with exit code 2.",
    "make: *** [Makefile:3: lint] Error 1",
    "warning: this setting is deprecated",
    "b.py: no errors",
    "b.py: 3 errors",
    "c.c: In function 'fail':",
    "Errors: 3",
  ];
  for (const line of others) assert.deepEqual(await beside(line), [], line);
});

Deno.test("lines: text with no finding is clean only if it says so", async () => {
  const clean = [
    "",
    "\n\n",
    "All checks passed!",
    "Success: no issues found in 3 source files",
    "Checked 2 files",
    "> shop@1 lint\n> eslint .\n",
    "0 errors, 0 warnings",
  ];
  for (const text of clean) assert.deepEqual(places(await read("lines", text)), []);
  const unclear = [
    "<html>503</html>",
    '{"scan": "complete", "hits": [1]}',
    "Found 4 problems\nChecked 2 files",
    "finished with errors",
    "0 errors, 3 warnings",
    "No files matching the pattern",
  ];
  for (const text of unclear) await refuses("lines", text, /^report:1: /);
});

Deno.test("jsonl: rows are read leniently, and a bad one is named", async () => {
  const rows = [{ id: 7, message: " gap ", path: "a.csv", line: "3", rule: null }, { message: "bare" }];
  const { sightings } = await read("jsonl", `\r\n${jsonl(rows)}`);
  assert.deepEqual(sightings.map(({ key, message, line }) => [key, message, line]), [["7", "gap", 3], [
    undefined,
    "bare",
    undefined,
  ]]);
  await refuses("jsonl", '{"message":"a"}\n{"error":"down"}\n', /^report:2: .*"message"/);
  await refuses("jsonl", '{"message":"a"}\n{"mess', /^report:2: .*cut off/);
});

const sarif = (run) => JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "s" } }, ...run }] });

Deno.test("sarif: ESLint's recorded report is read", async () => {
  const [first, ...others] = (await read("sarif", recorded("eslint.sarif"))).sightings;
  assert.deepEqual([first.path, first.line, first.rule, others.length], [
    "src/cart.js",
    1,
    "no-unused-vars",
    2,
  ]);
});

Deno.test("sarif: indexes, templates, kinds and suppressions are followed", async () => {
  const message = { text: "m" };
  const { sightings } = await read(
    "sarif",
    sarif({
      tool: { driver: { name: "s", rules: [{ id: "R1", messageStrings: { leak: { text: "{0} leaks" } } }] } },
      artifacts: [{ location: { uri: "a%20b.c" } }],
      results: [
        {
          ruleIndex: 0,
          message: { id: "leak", arguments: ["fd"] },
          locations: [{ physicalLocation: { artifactLocation: { index: 0 } } }],
        },
        { message, kind: "pass" },
        { message, baselineState: "absent" },
        { message, suppressions: [{ kind: "inSource", justification: "meant" }] },
        { message, suppressions: [{ kind: "external", status: "rejected" }] },
      ],
    }),
  );
  assert.deepEqual(sightings.map(({ rule, path, message, waiver }) => [rule, path, message, waiver]), [
    ["R1", "a b.c", "fd leaks", undefined],
    [undefined, undefined, "m", "meant"],
    [undefined, undefined, "m", undefined],
  ]);
});

Deno.test("sarif: a path is followed through its bases", async () => {
  const report = (originalUriBaseIds, uriBaseId = "A") => {
    const locations = [{ physicalLocation: { artifactLocation: { index: 0 } } }];
    const artifacts = [{ location: { uri: "x.c", uriBaseId } }];
    return sarif({ originalUriBaseIds, artifacts, results: [{ message: { text: "m" }, locations }] });
  };
  const placeIn = async (...given) => (await read("sarif", report(...given))).sightings.map((s) => [s.path, s.base])[0];
  const A = { uri: "a%20b", uriBaseId: "SRCROOT" };
  assert.deepEqual(await placeIn({}, "%SRCROOT%"), ["x.c", undefined]);
  assert.deepEqual(await placeIn({}), ["x.c", "A"]);
  assert.deepEqual(await placeIn({ A }), ["a b/x.c", undefined]);
  assert.deepEqual(await placeIn({ A, SRCROOT: { uri: "file:///ci/17/" } }), ["a b/x.c", undefined]);
  assert.deepEqual(await placeIn({ A, SRCROOT: { uri: "file:///project/sub/" } }), ["sub/a b/x.c", undefined]);
  await refuses("sarif", report({ A: { uri: "a/", uriBaseId: "A" } }), /"A" is defined by way of itself/);
});

Deno.test("junit: a linter's case has its own file, line and rule", async () => {
  const found = async (text) =>
    (await read("junit", text)).sightings.map(({ path, line, rule }) => `${path}:${line} ${rule}`);
  assert.deepEqual(await found(recorded("eslint_junit.xml")), [
    "src/c.js:1 no-unused-vars",
    "src/c.js:2 no-unused-vars",
    "src/c.js:3 eqeqeq",
    "src/d.js:2 unknown",
  ]);
  const report = (suite, attributes, inside) =>
    `<testsuite name="${suite}"><testcase ${attributes}>${inside}</testcase></testsuite>`;
  const golangci = report("a.go", 'name="errcheck" classname="a.go:7:2"', '<failure message="a.go:7:2: unchecked"/>');
  assert.deepEqual(await found(golangci), ["a.go:7 errcheck"]);
  const offences = [1, 5].map((line) => `<failure message="too long">/project/a.rb:${line}:1</failure>`).join("");
  assert.deepEqual(await found(report("rubocop", 'name="Len"', offences)), ["a.rb:1 Len", "a.rb:5 Len"]);
  const output = '<failure message="mypy produced messages">a.py:1: error: x\nb.py:2: error: y</failure>';
  assert.deepEqual(await found(report("mypy", 'name="mypy"', output)), ["a.py:1 undefined", "b.py:2 undefined"]);
});

Deno.test("sarif: a report of no analysis, or of a failed one, is refused", async () => {
  await refuses("sarif", sarif({ results: null }), /no analysis/);
  await refuses("sarif", '{"runs": []}', /no analysis/);
  await refuses("sarif", sarif({ results: [], invocations: [{ executionSuccessful: false }] }), /failed/);
  const toolExecutionNotifications = [{ level: "error", message: { text: "out of memory" } }];
  await refuses(
    "sarif",
    sarif({ results: [], invocations: [{ toolExecutionNotifications }] }),
    /out of memory/,
  );
  const elsewhere = { results: [], externalPropertyFileReferences: { results: [{}] } };
  await refuses("sarif", sarif(elsewhere), /other files/);
  await refuses("sarif", '{\n"runs": [', /^report:2: not valid JSON/);
});

Deno.test("junit: reports in a row and among other output are read, and a cut one is refused", async () => {
  const suite = (name, body) => `<?xml version="1.0"?>\n<testsuite name="${name}">${body}</testsuite>\n`;
  const failing = '<testcase name="t"><error message="a &lt; b&#10;more"/></testcase>';
  const flaky = '<testcase name="t"><flakyFailure/></testcase>';
  const text = `> npm test\n${suite("one", failing)}${suite("two", flaky)}1 < 2 failed\n`;
  const { sightings, covered } = await read("junit", text);
  assert.deepEqual(sightings.map(({ key, message }) => [key, message]), [["one › t", "one › t: a < b"]]);
  assert.ok(covered.has("two › t"));
  await refuses("junit", `${suite("one", failing)}<testsuite name="two">${flaky}`, /cut off/);
  await refuses("junit", `<testsuites>${suite("one", failing)}`, /cut off/);
  await refuses("junit", "<testsuites/>", /no test case/);
  await refuses("junit", "<testsuite>".repeat(200) + "</testsuite>".repeat(200), /nested/);
});
