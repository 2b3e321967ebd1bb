import assert from "node:assert/strict";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";

/** A runner that prints nothing. Its second test fails, passes or is skipped, as `state.txt` says. */
const RUNNER = `mkdir -p "$1"
case $(cat state.txt) in
  fails) inner='<failure message="expected: &lt;815&gt; but was: &lt;4711&gt;"/>' ;;
  skips) inner='<skipped/>' ;;
  quits) exit 0 ;;
esac
test -f tests/fee && fee="<testcase classname='shop.FeeTest' name='fee'>$inner</testcase>"
echo "<testsuite><testcase name='zone'/>$fee</testsuite>" > "$1/TEST-shop.xml"
! grep -q failure "$1/TEST-shop.xml"
`;
const QUIET = 'out=$("$@" 2>&1) || { echo "$out"; exit 1; }\n';
const NODE = 'const test = require("node:test"), assert = require("node:assert"), fee = require("./fee.js");\n';

async function withRunner(p, ignored = "out\ntarget\nbuild\n") {
  p.write(".gitignore", ignored);
  p.write("tests/run.sh", RUNNER);
  p.write("state.txt", "fails");
  p.write("plan.md", "- [ ] T1 Charge a fee\n");
  await p.commit();
}

function gateWith(p, state, folder, ...flags) {
  p.write("tests/fee", "");
  p.write("state.txt", state);
  return p.json("gate", "--base", "main", "--suite", `sh tests/run.sh ${folder}`, ...flags, { exits: [0, 1] });
}

function freeze(p, ...flags) {
  return p.lc("init", "fee", "--from", "plan.md", "--mode", "done", "--suite", "sh tests/run.sh out", ...flags);
}

async function withNode(p, tests = 'test("zone", () => {});\n') {
  p.write("fee.js", "exports.MAX = 20;\nexports.of = (grams) => grams * 0 + 4711;\n");
  p.write("old.test.js", NODE + tests);
  p.write("quiet.sh", QUIET);
  p.write("plan.md", "- [ ] T1 Charge a fee\n");
  await p.commit();
  p.write("fee.test.js", `${NODE}test("rate", () => assert.equal(fee.of(5), 815));\n`);
}

const mend = (p) => p.replace("fee.js", "grams * 0 + 4711", "grams * 163");

projectTest("--results shows a skip, a pass, and results that were not written", async (p) => {
  await withRunner(p);
  const flags = ["--results", "out/*.xml"];
  const [skip] = (await gateWith(p, "skips", "out", ...flags)).findings;
  assert.equal(skip.message, "The suite passes by skipping a test that failed before: FeeTest::fee");
  assert.deepEqual(codes((await gateWith(p, "quits", "out", ...flags)).findings), ["tests-dodged"]);
  assert.match((await gateWith(p, "passes", "out", ...flags)).exitLine, /^GATE PASSED(?!.*exit code only)/);
  assert.match((await gateWith(p, "skips", "out")).exitLine, /^GATE PASSED.* · exit code only · /);
  const [{ detail }] = (await gateWith(p, "fails", "out", ...flags)).findings;
  assert.equal(detail, "FeeTest › fee\n  expected: <815> but was: <4711>");
});

for (
  const [manifest, folder] of [["pom.xml", "target/surefire-reports"], [
    "api/build.gradle.kts",
    "api/core/build/test-results/test",
  ]]
) {
  projectTest(`the reports of a build with ${manifest} need no flag`, async (p) => {
    p.write(manifest, "");
    await withRunner(p);
    assert.deepEqual(codes((await gateWith(p, "skips", folder)).findings), ["tests-dodged"]);
  });
}

projectTest(
  "a job reads its results, takes none from an earlier run, and is refused by a reader of format 1",
  async (p) => {
    await withRunner(p);
    await freeze(p, "--results", "out");
    assert.match(p.read(".claude/loops/fee/contract.jsonc"), /"format": 2/);
    p.write("tests/fee", "");
    assert.match((await p.lc("red", "T1", "--", "sh tests/run.sh ./out")).stderr, /815.*4711/);
    p.write("state.txt", "quits");
    p.write("out/TEST-shop.xml", "<testsuite><testcase name='zone'/><testcase name='fee'/></testsuite>");
    assert.match((await p.lc("green", "T1", { exits: 1 })).stderr, /without the test summary[^]*--results/);
    p.write("state.txt", "passes");
    await p.lc("green", "T1");
    await p.lc("gate", "--jobs", "2");
  },
);

projectTest("a job without --results stays in format 1, and can gain them as an exception", async (p) => {
  await withRunner(p);
  await freeze(p);
  assert.match(p.read(".claude/loops/fee/contract.jsonc"), /"format": 1/);
  assert.doesNotMatch(p.read(".claude/loops/fee/contract.jsonc"), /results/);
  assert.equal((await p.json("amend", "--results", "out/*.xml", "--reason", "it prints nothing")).exception, true);
  p.write("tests/fee", "");
  assert.match((await p.lc("red", "T1", "--", "sh tests/run.sh ./out")).stdout, /has 1 failing test/);
});

projectTest("a glob that matches too much deletes and reads only new results", async (p) => {
  p.write("out/sample.xml", "<testsuite><testcase name='old'><failure/></testcase></testsuite>");
  await withRunner(p, "");
  await freeze(p, "--results", "**/*.xml");
  p.write("out/notes.xml", "<notes/>");
  p.write("tests/fee", "");
  assert.match((await p.lc("red", "T1", "--", "sh tests/run.sh ./out")).stdout, /has 1 failing test/);
  assert.equal(await p.sh("ls out"), "notes.xml\nsample.xml");
});

projectTest("--results outside the project is bad input, and one that is never written is a warning", async (p) => {
  await withRunner(p);
  const init = ["init", "fee", "--from", "plan.md", "--mode", "done", "--suite", "sh tests/run.sh out", "--results"];
  assert.match((await p.lc(...init, "../r.xml", { exits: 2 })).stderr, /not a path inside the project/);
  assert.match((await p.lc(...init, "reports/*.xml")).stderr, /wrote no JUnit XML or TAP to reports/);
});

projectTest("a wrapper that prints only failures is judged by its exit code, on a branch and in a job", async (p) => {
  await withNode(p);
  const suite = "sh quiet.sh node --test";
  await p.sh("mv fee.test.js later");
  await p.lc("init", "fee", "--from", "plan.md", "--mode", "done", "--suite", suite);
  await p.sh("mv later fee.test.js");
  await p.lc("red", "T1", "--", `${suite} fee.test.js`);
  mend(p);
  await p.lc("green", "T1");
  assert.match((await p.json("gate")).exitLine, /1 proven red→green.* exit code only/);
  assert.match((await p.json("gate", "--base", "main", "--suite", suite)).exitLine, /exit code only/);
});

projectTest("a summary that base printed and head does not is still a dodge", async (p) => {
  await withNode(p);
  p.replace("fee.js", "exports.MAX", "process.exit(0);\nexports.MAX");
  const result = await p.json("gate", "--base", "main", "--suite", "node -r ./fee.js old.test.js", { exits: 1 });
  assert.deepEqual(codes(result.findings), ["tests-dodged"]);
  assert.match(result.findings[0].hint, /--results/);
});

projectTest(
  "a red shows its assertion in at most twelve lines, and the exit line names what was not read",
  async (p) => {
    await withNode(p);
    await p.sh("mv fee.test.js later");
    await p.lc("init", "fee", "--from", "plan.md", "--mode", "done", "--suite", "node --test");
    await p.sh("mv later fee.test.js");
    p.append(
      "fee.test.js",
      "for (let n = 1; n < 30; n++) test(`free ${n}`, () => assert.equal(fee.of(n), 163 * n));\n",
    );
    const { all } = await p.lc("red", "T1", "--", "node --test fee.test.js");
    assert.match(all, /rate \(fee\.test\.js:2\)\n.*\n.*expected: 815\n.*actual: +4711/);
    assert.ok(all.trimEnd().split("\n").length <= 12, all);
    assert.match((await p.lc("green", "T1", { exits: 1 })).stderr, /expected: 815/);
    mend(p);
    await p.lc("green", "T1", "--", "node --test fee.test.js > /dev/null");
    assert.match((await p.json("gate")).exitLine, /exit code only for 1 proof/);
  },
);

projectTest("old tests whose names vary are the same tests", async (p) => {
  await withNode(
    p,
    "test(`takes ${fee.MAX} kg`, () => {});\ntest(`files ${crypto.randomUUID()}`, () => {});\n" +
      "test(`is known ${crypto.randomUUID()}`, () => assert.ok(false));\n",
  );
  mend(p);
  p.replace("fee.js", "20", "30");
  const result = await p.json("gate", "--base", "main", "--suite", "node --test");
  assert.deepEqual([...new Set(result.exceptions.map(({ kind }) => kind))], ["old-failure"]);
});

projectTest("code in another language is one remark, and no warning", async (p) => {
  await withNode(p);
  mend(p);
  p.write("a.rb", "puts 1\n");
  p.write("b.rb", "puts 2\n");
  const { warnings, exitLine } = await p.json("gate", "--base", "main", "--suite", "node --test");
  assert.deepEqual(warnings, []);
  assert.match(exitLine, /2 files not examined for fitted code \(\.rb\)/);
});
