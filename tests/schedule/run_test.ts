import assert from "node:assert/strict";
import { findProgram } from "../../lib/system/programs.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { changes, rerun, runNames, SCANNER, weekly } from "./support.ts";

projectTest("a schedule starts with a baseline, and says how to undo it", async (p) => {
  await p.commit();
  const { stdout } = await weekly(p, "a.py:1: unused\n", "--on", "tue", "--at", "06:00");
  assert.match(stdout, /baseline · 1 finding open[^]*Tue 2027-01-05 06:00 UTC[^]*lc schedule remove weekly/);
  assert.equal(p.read(".claude/loops/weekly/latest"), "1-20270104T120000Z\n");
  const { commit } = JSON.parse(p.read(".claude/loops/weekly/runs/1-20270104T120000Z/run.json"));
  assert.equal(commit, await p.commit().then(() => p.sh("git rev-parse HEAD~")));
  await rerun(p, "a.py:1: unused\n");
  assert.equal(await p.sh("git status --porcelain"), "");
});

projectTest("each run reports what is new, fixed, back and still open", async (p) => {
  await weekly(p, "a.py:1: unused\nb.py:2: shadowed\n");
  const second = await rerun(p, "a.py:40: unused\nc.py:3: slow\n", 1);
  assert.deepEqual(changes(second), { new: ["slow"], fixed: ["shadowed"], persisting: ["unused"] });
  assert.deepEqual([second.status, second.persisting[0].age, second.persisting[0].line], ["complete", 2, 40]);
  const third = await rerun(p, "b.py:2: shadowed\n", 1);
  assert.deepEqual(changes(third), { regressed: ["shadowed"], fixed: ["unused", "slow"] });
  assert.equal(third.regressed[0].id, second.fixed[0].id);
  assert.deepEqual(changes(await rerun(p, "")), { fixed: ["shadowed"] });
});

projectTest("a failed scan fixes nothing, and the baseline stands even past --keep", async (p) => {
  p.write("scan.sh", "cat findings.txt");
  await weekly(p, "a.py:1: one\nb.py:1: two\n", "--run", "sh scan.sh", "--timeout", "2", "--keep", "2");
  const failures = {
    "exit 1": /no findings: exit 1/,
    "echo 503 Service Unavailable": /503 Service/,
    "echo a.py:1: one; kill -9 $$": /killed/,
    "echo a.py:1: one; echo 'Traceback (most recent call last):' >&2; exit 1": /crashed/,
    "no-such-scanner | sort": /not found/,
    "echo a.py:1: one; sleep 60": /timed out/,
  };
  for (const [script, reason] of Object.entries(failures)) {
    p.write("scan.sh", script);
    const delta = await p.json("schedule", "run", "weekly", { exits: 2 });
    assert.deepEqual([delta.status, changes(delta)], ["failed", {}]);
    assert.match(delta.reason, reason);
  }
  assert.deepEqual(runNames(p).map((name) => parseInt(name)), [1, 6, 7]);
  p.write("scan.sh", "cat findings.txt");
  assert.deepEqual((await rerun(p, "a.py:1: one\nb.py:1: two\n")).persisting.map(({ age }) => age), [2, 2]);
  assert.deepEqual(runNames(p).map((name) => parseInt(name)), [7, 8]);
});

projectTest("bad input, or a first run that fails, leaves nothing behind", async (p) => {
  const attempts = [
    [["weekly", "--run", "grep -n TODO /dev/null"], /\|\| test \$\? = 1/],
    [["weekly", "--run", "echo a.go:1: bad >&2; exit 1"], /2>&1/],
    [["weekly", "--run", "true", "--name", "../up"], /Cannot name/],
    [["weekly", "--run", "true", "--tz", "Nowhere/Land"], /time zone/],
    [["weekly", "--run", "true", "--capsules"], /cannot be used with/],
    [["weekly", "--format", "sarif"], /without --run/],
    [["lst"], /hourly, daily/],
  ];
  for (const [words, said] of attempts) {
    assert.match((await p.lc("schedule", ...words, "--via", "none", { exits: 2 })).stderr, said);
  }
  assert.ok(!p.exists(".claude"));
  p.write(".claude", "a file in the way");
  await weekly(p, "", { exits: 2 });
  assert.deepEqual((await p.json("schedule", "list")).schedules, []);
  assert.equal((await p.json("schedule", "run", "weekly", { exits: 2 })).status, "failed");
});

projectTest("a changed command starts a new baseline, and a changed time does not", async (p) => {
  await weekly(p, "a.py:1: one\n");
  assert.match((await weekly(p, "a.py:1: two\n", "--at", "05:00")).stdout, /1 new · 1 fixed/);
  p.replace(".claude/loops/weekly/schedule.jsonc", SCANNER, "echo z.py:1: other");
  const delta = await rerun(p, "");
  assert.deepEqual([delta.status, changes(delta)], ["baseline", { persisting: ["other"] }]);
  assert.match(delta.reason, /new baseline/);
});

projectTest("findings follow a file that is renamed, with git or without", async (p) => {
  p.write("a.txt", "first\nsecond\nthird\nTODO soon\n");
  await p.commit();
  await weekly(p, "a.txt:4: todo\n");
  await p.sh("git mv a.txt b.txt && sed -i s/soon/now/ b.txt");
  assert.deepEqual(changes(await rerun(p, "b.txt:4: todo\n")), { persisting: ["todo"] });
  await p.sh("rm -rf .git && mv b.txt c.txt");
  assert.deepEqual(changes(await rerun(p, "c.txt:4: todo\n")), { persisting: ["todo"] });
});

projectTest("a scanner that searches everything does not find the schedule's own records", async (p) => {
  p.write("a.txt", "TODO one\n");
  await weekly(p, "", "--run", "grep -rn TODO .");
  await rerun(p, "");
  assert.deepEqual(changes(await rerun(p, "")), { persisting: ["TODO one"] });
});

projectTest(
  "a suppression holds through its last day, and only for the text that was suppressed",
  async (p) => {
    p.write("a.env", "KEY=example\n");
    await weekly(p, "a.env:1: secret\n");
    const [{ id }] = (await rerun(p, "a.env:1: secret\n")).persisting;
    const suppress = (...words) => p.lc("schedule", "suppress", "weekly", ...words);
    for (
      const bad of [[id], ["nothing", "--reason", "x"], [id, "--reason", "x", "--until", "2027-02-30"], [
        id,
        "--reason",
        "x",
        "--until",
        "2026-01-01",
      ]]
    ) {
      await suppress(...bad, { exits: 2 });
    }
    assert.match((await suppress(id, "--reason", "a sample")).stdout, /2027-04-04/);
    p.env.LOOP_NOW = "2027-04-04T23:00:00Z";
    p.write("a.env", "# moved\nKEY=example\n");
    assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n")), { suppressed: ["secret"] });
    p.env.LOOP_NOW = "2027-04-05T01:00:00Z";
    assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n", 1)), { regressed: ["secret"] });

    await suppress(id, "--reason", "still a sample");
    await p.lc("schedule", "unsuppress", "weekly", id);
    assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n")), { persisting: ["secret"] });
    await suppress(id, "--reason", "a sample after all");
    p.write("a.env", "# moved\nKEY=real\n");
    assert.deepEqual(changes(await rerun(p, "a.env:2: secret\n", 1)), { new: ["secret"], fixed: ["secret"] });
  },
);

projectTest("a finding goes by the id that its scanner gave it", async (p) => {
  const report = jsonl([{ id: "INV-7", message: "differs" }]);
  await weekly(p, report, "--format", "jsonl");
  await p.lc("schedule", "suppress", "weekly", "INV-7", "--reason", "credit note on its way");
  assert.equal((await rerun(p, report)).suppressed[0].id, "INV-7");
});

projectTest("--notify runs on a change or a failure, and at no other time", async (p) => {
  await weekly(
    p,
    "a.py:1: one\n",
    "--notify",
    'cat >> ../told; echo "[$LOOP_STATUS]" >> ../told; exit 3',
    "--owner",
    "payments",
  );
  await rerun(p, "a.py:2: one\n");
  assert.ok(!p.exists("../told"));
  const { warnings } = await rerun(p, "");
  assert.deepEqual(warnings.map(({ code }) => code), ["notify-failed"]);
  await rerun(p, "garbage", 2);
  assert.match(
    p.read("../told"),
    /^weekly: 1 fixed[^]*owner: payments[^]*a\.py:2: one[^]*\[complete\]\nweekly: FAILED[^]*\[failed\]\n$/,
  );
});

projectTest("a damaged record is named, and is never read as a clean baseline", async (p) => {
  await weekly(p, "a.py:1: one\n");
  p.write(`.claude/loops/weekly/runs/${runNames(p)[0]}/findings.jsonl`, "");
  assert.match((await rerun(p, "", 2)).reason, /findings\.jsonl: it has 0 rows/);
  p.replace(".claude/loops/weekly/schedule.jsonc", '"keep": 100', '"keep": "all"');
  assert.match((await rerun(p, "", 2)).reason, /schedule\.jsonc:10: .*"keep"/);
});

projectTest("deno lint is read in both of its layouts", async (p) => {
  p.copyFixture("schedule/shop");
  for (const layout of ["", "--compact"]) {
    p.copyFixture("schedule/shop/src", "src");
    await weekly(p, "", "--run", `deno lint ${layout} src 2>&1`);
    p.write("src/cart.js", `// moved\n${p.read("src/cart.js").replace("debugger;", "")}`);
    const delta = await rerun(p, "");
    assert.deepEqual([delta.new.length, delta.persisting.length], [0, 3]);
    assert.match(
      delta.fixed.map(({ path, message }) => `${path} ${message}`).join(),
      /^src\/cart\.js .*debugger/,
    );
  }
});

projectTest("a test of node --test is fixed by passing, and not by being skipped or deleted", async (p) => {
  p.copyFixture("schedule/shop");
  await weekly(p, "", "--run", "node --test --test-reporter=junit test/cart.test.mjs", "--format", "junit");
  const edit = (old, replacement) => p.replace("test/cart.test.mjs", old, replacement);
  edit('test("adds"', 'test.skip("adds"');
  edit('test("prints', '(() => {})("prints');
  const { fixed, persisting } = await rerun(p, "");
  assert.deepEqual([fixed, persisting.map(({ note }) => note)], [
    [],
    Array(2).fill("skipped or missing, so not fixed"),
  ]);

  await p.lc("schedule", "suppress", "weekly", persisting[1].id, "--reason", "deleted on purpose");
  edit('test.skip("adds", () => assert.equal(1, 2))', 'test("adds", () => {})');
  assert.deepEqual(changes(await rerun(p, "")), { fixed: ["cart › test › adds: 1 == 2"] });
}, { ignore: !findProgram("node") });
