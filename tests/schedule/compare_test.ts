import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { isNews } from "../../lib/schedule/delta.ts";
import { describeDiff } from "../../lib/schedule/report/text.ts";
import { codes } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { changes, define, diffPaths, diffTexts, runHere } from "./support.ts";

/** `new 1, fixed 1, analysis-missing`. */
function outcome(delta) {
  return [...Object.entries(changes(delta)).map(([bucket, all]) => `${bucket} ${all.length}`), ...codes(delta.warnings)]
    .join(", ");
}

/** Each `[old, new, outcome]` has to hold for `lc diff` on the two reports, and for a schedule that meets them. */
function alike(name, reads, cases) {
  projectTest(name, async (p) => {
    for (const [old, current, expected] of cases) {
      define(p, { reads });
      await runHere(p, old);
      const outcomes = [await diffTexts(p, old, current), await runHere(p, current)].map(outcome);
      assert.deepEqual(outcomes, [expected, expected], `${old}\n${current}\n${outcomes.join("\n")}`);
      p.remove(".claude");
    }
  });
}

const suite = (name, ...inside) => `<testsuite name="${name}">${inside.join("")}</testsuite>`;
const passes = (name, more = "") => `<testcase name="${name}" ${more}/>`;
const skips = (name) => `<testcase name="${name}"><skipped/></testcase>`;
const fails = (name, message = "Failed", more = "") =>
  `<testcase name="${name}" ${more}><failure message="${message}"/></testcase>`;

const [sound, unloadable] = [suite("a", passes("t")), suite("b", '<error message="cannot load"/>')];

alike("junit: a failure outside any case is a finding, until its suite runs", "junit", [
  [sound, sound + unloadable, "new 1"],
  [sound, unloadable, "new 1"],
  [sound, `<testsuites><failure/>${sound}</testsuites>`, "new 1"],
  [sound, `${sound}<testsuite name="b" errors="1"></testsuite>`, "new 1"],
  [suite("b", fails("t")), unloadable, "new 1, persisting 1"],
  [unloadable, unloadable, "persisting 1"],
  [unloadable, sound, "persisting 1"],
  [unloadable, suite("b", skips("t")), "persisting 1"],
  [unloadable, suite("b", passes("t")), "fixed 1"],
  [`<testsuites><error/>${sound}</testsuites>`, sound, "fixed 1"],
  [
    suite("pytest", fails("test_a", "collection failure")),
    suite("pytest", passes("t", 'classname="test_a"')),
    "fixed 1",
  ],
]);

const go = (...cases) => suite("shop", ...cases);
const [F, P] = [fails("TestA"), passes("TestA")];

alike("junit: the attempts at a test are one test", "junit", [
  [go(P), go(F, F, P), "passed-on-retry"],
  [go(F, F, P), go(P), ""],
  [go(F), go(F, P), "fixed 1, passed-on-retry"],
  [go(P), go(F, F, F), "new 1"],
  [go(F), go(F, F, F), "persisting 1"],
  [go(F, fails("TestA", "timed out")), go(P), "fixed 2"],
  [go(F, fails("TestA", "timed out")), go(P, skips("TestA")), "persisting 2"],
  [go(P, P), go(P, F), "new 1"],
  [go(P, F), go(P), "persisting 1"],
  [suite("eslint", fails("t", "x", 'failure="as Node writes it"')), suite("eslint", passes("t")), "fixed 1"],
  [go(P) + go(P), go(F) + go(P), "new 1"],
]);

const unused = (rule, ...names) => suite("a.js", ...names.map((name) => fails(rule, `${name} is unused`)));

for (const rule of ["org.eslint.no-unused-vars", "W0612"]) {
  alike(`junit: a linter's findings that are all called ${rule} are told apart`, "junit", [
    [unused(rule, "x", "y"), unused(rule, "y", "z"), "new 1, fixed 1, persisting 1"],
    [unused(rule, "x", "y"), unused(rule, "y"), "fixed 1, persisting 1"],
    [unused(rule, "x"), unused(rule, "z", "x"), "new 1, persisting 1"],
    [unused(rule, "x", "y"), suite("a.js", passes("a.js")), "fixed 2"],
  ]);
}

function result(uri, { line = 3, base, snippet, ...more } = {}) {
  const region = { startLine: line, snippet: snippet && { text: snippet } };
  const locations = [{ physicalLocation: { artifactLocation: { uri, uriBaseId: base }, region } }];
  return { ruleId: "R1", message: { text: "eval is used" }, locations, ...more };
}
const originalUriBaseIds = {
  API: { uri: "api/", uriBaseId: "ROOT" },
  WEB: { uri: "web/", uriBaseId: "ROOT" },
  ROOT: { uri: "file:///w/" },
  ONE: { uri: "file:///w/one/" },
  TWO: { uri: "file:///w/two/" },
};
const run = (name, id, ...results) => ({
  tool: { driver: { name } },
  automationDetails: { id },
  originalUriBaseIds,
  results,
});
const sarif = (...runs) => JSON.stringify({ version: "2.1.0", runs });
const only = (...results) => sarif(run("scan", undefined, ...results));
const printed = { partialFingerprints: { primaryLocationLineHash: "f:1" } };
const found = result("main.py", printed);

alike("sarif: a finding under another base or in another category is another finding", "sarif", [
  ...[["API", "WEB"], ["ONE", "TWO"], ["UNDECLARED", "OTHER"], [undefined, "WEB"]].map((bases) => [
    ...bases.map((base) => only(result("main.py", { base, ...printed }))),
    "new 1, fixed 1",
  ]),
  [only(result("main.py", { base: "API" })), only(result("api/main.py", { base: "%SRCROOT%" })), "persisting 1"],
  [sarif(run("s", "a/", found), run("s", "b/")), sarif(run("s", "a/"), run("s", "b/", found)), "new 1, fixed 1"],
  [sarif(run("s", "a/monday", found)), sarif(run("s", "a/tuesday", found)), "persisting 1"],
  [sarif(run("s", "build-1", found)), sarif(run("s", "build-2")), "fixed 1"],
]);

alike("sarif: a run that is missing fixes nothing, and is named", "sarif", [
  [sarif(run("keys", "", found), run("style")), sarif(run("style")), "persisting 1, analysis-missing"],
  [sarif(run("s", "a/", found), run("s", "b/")), sarif(run("s", "b/")), "persisting 1, analysis-missing"],
  [sarif(run("s", "", found), run("s")), sarif(run("s")), "persisting 1, analysis-missing"],
  [sarif(run("keys"), run("style")), sarif(run("style")), "analysis-missing"],
  [sarif(run("keys", "", found)), sarif(run("style"), run("keys")), "fixed 1"],
]);

projectTest("sarif: a missing run is news once, and its findings stay open until it is back", async (p) => {
  define(p, { reads: "sarif" });
  const first = await runHere(p, sarif(run("keys", "", found), run("style")));
  const second = await runHere(p, sarif(run("style")));
  assert.match(describeDiff(second), /^not all checked · 1 persisting/);
  const third = await runHere(p);
  assert.deepEqual([isNews(second), isNews(third), outcome(third)], [true, false, "persisting 1"]);
  assert.equal(outcome(await diffPaths(p, first.folder, third.folder)), "persisting 1, analysis-missing");
  const back = await runHere(p, sarif(run("keys"), run("style")));
  assert.deepEqual([outcome(back), outcome(await diffPaths(p, third.folder, back.folder))], ["fixed 1", "fixed 1"]);
});

const quoting = (line, snippet) => only(result("a.py", { line, snippet }));
const inFunction = (name) => only({ message: { text: "leaks" }, locations: [{ logicalLocations: [{ name }] }] });

alike("sarif: the quoted source tells a like finding from the same one", "sarif", [
  [quoting(3, "eval(query)"), quoting(9, "run(eval(other))"), "new 1, fixed 1"],
  [quoting(3, "eval(query)"), quoting(9, "  eval( query )"), "persisting 1"],
  [quoting(3, "a = eval(query, scope)"), quoting(3, "b = eval(query, scope)"), "persisting 1"],
  [quoting(3, "eval(query)"), quoting(9), "persisting 1"],
  [inFunction("read"), inFunction("write"), "new 1, fixed 1"],
]);

const ruff = (line, source) => `E722 Bare except\n --> a.py:${line}:1\n  |\n1 | try:\n${line} | ${source}\n  | ^^^\n`;

alike("lines: quoted source and errors with no line count", "lines", [
  [ruff(2, "except: pass"), ruff(7, "except: retry()"), "new 1, fixed 1"],
  [ruff(2, "except: pass"), ruff(7, "except: pass"), "persisting 1"],
  ["a.ts(5,3): error TS1: x\n", "error TS2688: no types\na.ts(5,3): error TS1: x\n", "new 1, persisting 1"],
]);

const at = (...places) => places.map((place) => `${place}: unused\n`).join("");

alike("the same finding from another checkout persists", "lines", [
  [at("/ci/17/a.py:1"), at("/ci/18/a.py:9"), "persisting 1"],
  [at("/main/a.py:1", "/main/b.py:1"), at("/x/pr/a.py:5", "/x/pr/b.py:5", "/x/pr/c.py:1"), "new 1, persisting 2"],
  [at("/ci/1/api/a.py:1", "/ci/1/b.py:1"), at("/ci/2/web/a.py:1", "/ci/2/b.py:1"), "new 1, fixed 1, persisting 1"],
  [at("/ci/1/a.c:1", "/usr/x.h:1"), at("/ci/2/a.c:1", "/usr/x.h:1"), "persisting 2"],
  [at("/ci/src/a.py:1", "/ci/src/b.py:1"), at("src/a.py:1", "src/b.py:1"), "persisting 2"],
  ["C:\\1\\a.cs(1,1): clashes with C:\\1\\b.cs\n", "C:\\2\\a.cs(1,1): clashes with C:\\2\\b.cs\n", "persisting 1"],
  [at("/main/a.py:1"), at("/pr/a.py:1"), "persisting 1, checkout-guessed"],
]);

alike("like files in two folders of one checkout are not the same file", "lines", [
  [at("api/src/a.py:1"), at("web/src/a.py:1"), "new 1, fixed 1"],
  [at("/w/api/a.py:3"), at("/w/web/a.py:40"), "new 1, fixed 1"],
  [at("/w/api/a.py:1", "/w/b.py:1"), at("/w/web/a.py:1", "/w/b.py:1"), "new 1, fixed 1, persisting 1"],
  [at("/w/v1/a.py:1"), at("/w/v2/a.py:1", "/w/v1/b.py:1"), "new 2, fixed 1"],
]);

const inBuild = (number, write) => write(`/ci/${number}/t/a.php`);
const [failing, passing] = [
  (file) => go(fails("t", "x", `file="${file}"`)),
  (file) => go(passes("t", `file="${file}"`)),
];

alike("a test from another checkout persists, or is fixed", "junit", [
  [inBuild(1, failing), inBuild(2, failing), "persisting 1"],
  [inBuild(1, failing), inBuild(2, passing), "fixed 1"],
  [...[1, 2].map((number) => inBuild(number, (file) => suite(file, fails("t")))), "persisting 1"],
]);

alike("an id that holds the checkout's path moves with it", "jsonl", [
  [
    ...[1, 2].map((number) => inBuild(number, (path) => jsonl([{ id: `${path}#1`, path, message: "m" }]))),
    "persisting 1",
  ],
]);

projectTest("folders on this machine need more evidence to be checkouts when they lie in one repository", async (p) => {
  const compared = async (one, other, ...lines) => {
    const report = (folder) => at(...[1, ...lines].map((line) => `${p.path(folder)}/a.py:${line}`));
    return outcome(await diffTexts(p, report(one), report(other)));
  };
  for (const folder of ["api", "web"]) p.write(`${folder}/a.py`, "");
  assert.equal(await compared("api", "web"), "persisting 1, checkout-guessed");
  for (const folder of [".", "base", "head"]) p.write(`${folder}/.git`, "");
  assert.equal(await compared("base", "head"), "persisting 1");
  assert.equal(await compared("api", "web"), "new 1, fixed 1");
  assert.equal(await compared("api", "web", 2), "persisting 2, checkout-guessed");
});

projectTest(
  "a schedule, or a report that names its bases, never takes a part of the project for a checkout",
  async (p) => {
    const report = (base) =>
      only(result("a.py", { base }), result("b.py", { base })).replace("file:///w/", `${pathToFileURL(p.root)}/`);
    assert.equal(outcome(await diffTexts(p, report("API"), report("WEB"))), "new 2, fixed 2");
    define(p);
    await runHere(p, at(p.path("api/a.py:1"), p.path("api/b.py:1")));
    assert.equal(outcome(await runHere(p, at(p.path("web/a.py:1"), p.path("web/b.py:1")))), "new 2, fixed 2");
  },
);
