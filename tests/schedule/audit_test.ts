import assert from "node:assert/strict";
import { exitCodeOf } from "../../lib/schedule/delta.ts";
import { suppress } from "../../lib/schedule/suppressions.ts";
import { codes } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { changes, define, runHere, runNames } from "./support.ts";

projectTest("each run reports what is new, fixed, back and still open", async (p) => {
  define(p);
  await runHere(p, "a.py:1: unused\nb.py:2: shadowed\n");
  const second = await runHere(p, "a.py:40: unused\nc.py:3: slow\n");
  assert.deepEqual(changes(second), { new: ["slow"], fixed: ["shadowed"], persisting: ["unused"] });
  assert.deepEqual([second.status, second.persisting[0].age, second.persisting[0].line], ["complete", 2, 40]);
  const third = await runHere(p, "b.py:2: shadowed\n");
  assert.deepEqual(changes(third), { regressed: ["shadowed"], fixed: ["unused", "slow"] });
  assert.equal(third.regressed[0].id, second.fixed[0].id);
  const fourth = await runHere(p, "");
  assert.deepEqual([changes(fourth), [second, third, fourth].map(exitCodeOf)], [{ fixed: ["shadowed"] }, [1, 1, 0]]);
});

projectTest("a failed scan fixes nothing, and the baseline stands even past --keep", async (p) => {
  p.write("scan.sh", "cat findings.txt");
  define(p, { run: "sh scan.sh", keep: 2 });
  await runHere(p, "a.py:1: one\nb.py:1: two\n");
  const fails = async (script, said) => {
    p.write("scan.sh", script);
    const delta = await runHere(p);
    assert.deepEqual([delta.status, changes(delta), exitCodeOf(delta)], ["failed", {}, 2]);
    assert.match(`${delta.reason} ${delta.hint}`, said);
  };
  await fails("exit 1", /no findings: exit 1/);
  await fails("echo a.go:1: bad >&2; exit 1", /2>&1/);
  await fails("echo 503 Service Unavailable", /503 Service/);
  await fails("echo a.py:1: one; kill -9 $$", /killed/);
  await fails("echo a.py:1: one; echo 'Traceback (most recent call last):' >&2; exit 1", /crashed/);
  await fails("no-such-scanner | sort", /not found/);
  define(p, { run: "sh scan.sh", keep: 2, timeout: 1 });
  await fails("echo a.py:1: one; sleep 60", /timed out/);
  assert.deepEqual(runNames(p).map((name) => parseInt(name)), [1, 7, 8]);
  define(p, { run: "sh scan.sh", keep: 2 });
  p.write("scan.sh", "cat findings.txt");
  assert.deepEqual((await runHere(p)).persisting.map(({ age }) => age), [2, 2]);
  assert.deepEqual(runNames(p).map((name) => parseInt(name)), [8, 9]);
});

projectTest("findings or errors that only stderr has get a warning", async (p) => {
  define(p, { run: "cat findings.txt; cat errors.txt >&2" });
  const warned = async (stdout, stderr) => {
    p.write("errors.txt", stderr);
    return codes((await runHere(p, stdout)).warnings);
  };
  assert.deepEqual(await warned("", "a.go:1: bad\n"), ["findings-on-stderr"]);
  assert.deepEqual(await warned("a.py:1: old\n", "mypy: error: Cannot read b.py\n"), ["findings-on-stderr"]);
  assert.deepEqual(await warned("a.py:1: old\n", "x.py:3: DeprecationWarning\nerror: Found 1 problem\n"), []);
});

projectTest("findings follow a file that is renamed, with git or without", async (p) => {
  p.write("a.txt", "first\nsecond\nthird\nTODO do it soon\n");
  await p.commit();
  define(p);
  await runHere(p, "a.txt:4: todo\n");
  await p.sh("git mv a.txt b.txt && sed -i s/soon/now/ b.txt");
  assert.deepEqual(changes(await runHere(p, "b.txt:4: todo\n")), { persisting: ["todo"] });
  await p.sh("rm -rf .git && mv b.txt c.txt");
  assert.deepEqual(changes(await runHere(p, "c.txt:4: todo\n")), { persisting: ["todo"] });
});

projectTest("a finding survives an edit of its line, and a like one on another line is new", async (p) => {
  define(p, { run: "grep -n eval a.py | sed 's/:.*/: eval is used/; s/^/a.py:/'" });
  const after = async (...lines) => {
    p.write("a.py", lines.join("\n"));
    return Object.keys(changes(await runHere(p))).join(" ");
  };
  await after("start()", "total = eval(query, scope)", "end()");
  assert.equal(await after("# moved", "start()", "", "sum = eval(query, scope)", "end()"), "persisting");
  assert.equal(await after("# moved", "begin()", "", "all = eval(query, scope)", "end()"), "persisting");
  assert.equal(await after("# moved", "begin()", "", "print(eval(other))", "end()"), "new fixed");
  assert.equal(await after("# moved", "begin()", "", "end()", "print(eval(third))"), "new fixed");
});

projectTest("a scanner that searches everything does not find the schedule's own records", async (p) => {
  p.write("a.txt", "TODO one\n");
  define(p, { run: "grep -rn TODO ." });
  await runHere(p);
  await runHere(p);
  assert.deepEqual(changes(await runHere(p)), { persisting: ["TODO one"] });
});

projectTest("a suppression holds only for the text that was suppressed", async (p) => {
  p.write("a.env", "export API KEY=example\n");
  const schedule = define(p);
  const [{ id }] = (await runHere(p, "a.env:1: secret\n")).persisting;
  await suppress(schedule, id, "a sample");
  p.write("a.env", "# moved\nexport API KEY=example\n");
  assert.deepEqual(changes(await runHere(p, "a.env:2: secret\n")), { suppressed: ["secret"] });
  p.write("a.env", "# moved\nexport API KEY=real\n");
  assert.deepEqual(changes(await runHere(p)), { new: ["secret"], fixed: ["secret"] });
});

projectTest("a finding goes by the id that its scanner gave it", async (p) => {
  const schedule = define(p, { reads: "jsonl" });
  await runHere(p, jsonl([{ id: "INV-7", message: "differs" }]));
  await suppress(schedule, "INV-7", "credit note on its way");
  assert.equal((await runHere(p)).suppressed[0].id, "INV-7");
});

projectTest("the source that a report quotes is not kept", async (p) => {
  define(p);
  const { folder } = await runHere(p, "a.c:1:1: error: a secret\n    1 | key = hunter2;\n");
  assert.match(p.read(`${folder}/findings.jsonl`), /^(?!.*hunter2).*quoteHash/);
});

projectTest("a damaged record is named, and is never read as a clean baseline", async (p) => {
  define(p);
  const { folder } = await runHere(p, "a.py:1: one\n");
  p.write(`${folder}/findings.jsonl`, "");
  await assert.rejects(runHere(p), /findings\.jsonl: it has 0 rows/);
  p.replace(".claude/loops/weekly/schedule.jsonc", '"keep": 100', '"keep": "all"');
  assert.throws(() => runHere(p), /schedule\.jsonc:10: .*"keep"/);
});

projectTest("deno lint is read in both of its layouts", async (p) => {
  for (const layout of ["", "--compact"]) {
    p.copyFixture("schedule/shop/src", "src");
    define(p, { run: `'${Deno.execPath()}' lint ${layout} src 2>&1` });
    await runHere(p);
    p.write("src/cart.js", `// moved\n${p.read("src/cart.js").replace("debugger;", "")}`);
    const delta = await runHere(p);
    assert.deepEqual([delta.new.length, delta.persisting.length], [0, 3]);
    assert.match(delta.fixed.map(({ path, message }) => `${path} ${message}`).join(), /^src\/cart\.js .*debugger/);
  }
});

projectTest("a test of node --test is fixed by passing, and not by being skipped or deleted", async (p) => {
  p.copyFixture("schedule/shop");
  const schedule = define(p, { run: "node --test --test-reporter=junit test/cart.test.mjs", reads: "junit" });
  await runHere(p);
  const edit = (old, replacement) => p.replace("test/cart.test.mjs", old, replacement);
  edit('test("adds"', 'test.skip("adds"');
  edit('test("prints', '(() => {})("prints');
  const { fixed, persisting } = await runHere(p);
  assert.deepEqual([fixed, persisting.map(({ note }) => note)], [
    [],
    Array(2).fill("skipped or missing, so not fixed"),
  ]);

  await suppress(schedule, persisting[1].id, "deleted on purpose");
  edit('test.skip("adds", () => assert.equal(1, 2))', 'test("adds", () => {})');
  assert.deepEqual(changes(await runHere(p)), { fixed: ["cart › test › adds: 1 == 2"] });
}, { needs: ["node"] });
