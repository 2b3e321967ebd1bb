import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { runnerEnvironment } from "../../lib/runners/runners.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { counts, ids, read, recording } from "./recorded.ts";

const fromFile = (text, output = "", module) => read(output, { results: [{ path: "out/r", text, module }] });

Deno.test("a report reads the same from a file as from the output", () => {
  for (
    const name of ["xml-maven", "xml-node24", "xml-pytest", "tap-bats", "tap-perl", "tap-deno", "node24-tap-no-match"]
  ) {
    assert.deepEqual(fromFile(`\ufeff${recording(name).replaceAll("\n", "\r\n")}`), {
      ...read(recording(name)),
      isFromFiles: true,
    }, name);
  }
});

Deno.test("no test is counted twice", () => {
  const [printed, written] = [recording("vitest-mixed"), recording("xml-vitest")];
  assert.deepEqual(fromFile(written, printed), fromFile(written));
  assert.deepEqual(read(printed + written), read(printed));
});

Deno.test("a build tool's reports add to the output, under their module", () => {
  const report = fromFile(recording("xml-maven"), recording("jest-mixed"), "api");
  assert.deepEqual(counts(report), [6, 4, 2]);
  assert.ok(ids(report, "skipped").includes("api::shop::CartTest::later"));
});

Deno.test("a named file that is cut off fails the run, and says where", () => {
  for (
    const [text, cause] of [["<testsuite>\n<testcase name='a'/>\n<testc", /^out\/r:\d: not valid XML/], [
      "ok 1 - a\n",
      /no plan/,
    ]]
  ) {
    const report = fromFile(text);
    assert.deepEqual([counts(report), report.onlyLoadErrors], [[0, 1, 0], true]);
    assert.match(report.tests[0].failure.message, cause);
    assert.deepEqual(read(text).runners, []);
  }
  assert.deepEqual(fromFile("<coverage/>", recording("jest-mixed")), read(recording("jest-mixed")));
});

Deno.test("TAP with any outcomes and its plan at either end is counted, however many reports there are", async () => {
  const stream = fc.record({
    outcomes: fc.array(fc.nat(2), { minLength: 1 }),
    isPlanFirst: fc.boolean(),
    hasVersion: fc.boolean(),
  });
  const write = ({ outcomes, isPlanFirst, hasVersion }) => {
    const points = outcomes.map((outcome, at) =>
      [`ok ${at + 1} a`, `not ok ${at + 1} - b\nchatter`, `ok ${at + 1} c # Skip`][outcome]
    );
    const plan = `1..${outcomes.length}`;
    return [hasVersion ? "TAP version 13" : "", ...(isPlanFirst ? [plan, ...points] : [...points, plan])].join("\n");
  };
  await fc.assert(
    fc.property(fc.array(stream, { minLength: 1, maxLength: 4 }), (streams) => {
      const all = streams.flatMap(({ outcomes }) => outcomes);
      const expected = [0, 1, 2].map((outcome) => all.filter((each) => each === outcome).length);
      assert.deepEqual(counts(read(streams.map(write).join("\n"))), expected);
    }),
    fuzzing(200),
  );
});

Deno.test("TAP needs no numbers, and what a diagnostic quotes is no test", () => {
  assert.deepEqual(counts(read("ok - a\nnot ok - b\nok\n1..3")), [2, 1, 0]);
  assert.deepEqual(counts(read("1..1\nnot ok 1 - a\n  ---\n  output: |\n    ok 1 - inner\n  ...\n")), [0, 1, 0]);
});

Deno.test("Node's result is a file's only where such a file could have been run", () => {
  const passes = (surroundings) =>
    read(recording("node24-spec-empty").replace("empty.test.mjs", "index.js"), surroundings).passed;
  assert.equal(passes({ command: "node --test", read: () => "export const a = 1;" }), 1);
  assert.equal(passes({ command: "node --test index.js", read: () => "export const a = 1;" }), 0);
  assert.equal(passes({ command: "npm test", read: () => 'import "node:test";' }), 0);
});

Deno.test("an empty suite in Node's spec reporter is not named as a pass", () => {
  for (const name of ["node24-spec-titles", "node24-spec-hollow", "xml-node24-hollow"]) {
    assert.ok(!ids(read(recording(name)), "passed").includes("nothing yet"), name);
  }
});

Deno.test("checks run with what makes their runners list the tests", () => {
  const changed = runnerEnvironment({
    GOFLAGS: "-mod=mod",
    CLAUDECODE: "1",
    REPL_ID: "7",
    CTEST_OUTPUT_ON_FAILURE: "0",
  });
  assert.deepEqual(changed, { GOFLAGS: "-mod=mod -test.v", CLAUDECODE: "", CTEST_OUTPUT_ON_FAILURE: "0" });
});
