import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { codes } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import {
  CAPPED,
  challenge,
  freeze,
  HALF,
  halfDone,
  JOB,
  OWN_TEST,
  RUN,
  source,
  states,
  tests,
  UNCAPPED,
  WHOLE,
} from "./fines.ts";

const waive = (p) =>
  p.lc("decide", "--question", "Capped?", "--resolution", "No", "--waive", "challenge-fails", "--affects", "T1");

projectTest("a failing challenge opens its item until the general rule is written", async (p) => {
  await halfDone(p, "--require-review");
  assert.equal((await p.json("status")).next, "lc review T1 --brief");
  await challenge(p, CAPPED);
  const { stdout } = await p.lc("status");
  assert.match(
    stdout,
    /T1 +challenged .*\n +challenge C-\w+ fails: python3[^]*210[^]*challenges\/\w+-test_second.py.txt\nnext: lc green T1/,
  );
  assert.match((await p.lc("green", "T1", { exits: 1 })).stderr, /the challenge C-\w+ has 1 failing test/);

  p.write("library.py", source("if days == 70:\n        return 45\n    return days * 3"));
  const fitted = await p.json("gate", { exits: 1 });
  assert.deepEqual([codes(fitted.findings), fitted.items[0].confirmed], [["fitted-branch"], false]);

  p.write("library.py", WHOLE);
  const { exitLine, items: [{ challenges }] } = await p.json("gate", "--strict");
  assert.match(exitLine, /1 tested · 1 confirmed \(1 self-reported\)/);
  assert.match(challenges[0].assertion, /210/);
  assert.match(p.read(`${JOB}/REPORT.md`), /Challenge `python3.*Self-reported[^]*210/);
  assert.deepEqual(await states(p), []);

  // The gate's own run opens it again.
  p.write("library.py", source("return days * 3"));
  assert.deepEqual(codes((await p.json("gate", { exits: 1 })).findings), ["challenge-fails"]);
  assert.deepEqual(await states(p), ["T1 challenged"]);
  p.remove(`${JOB}/challenges.jsonl`);
  assert.match((await p.lc("green", "T1", { exits: 1 })).stderr, /its row was removed/);
});

projectTest(
  "only a later decision waives a challenge, and neither its files nor its tests can go unnoticed",
  async (p) => {
    await halfDone(p);
    await waive(p);
    await challenge(p, CAPPED);
    assert.deepEqual(await states(p), ["T1 challenged"]);
    assert.deepEqual(codes((await p.json("gate", "--ledger", `${JOB}/ledger.jsonl`, { exits: 1 })).findings), [
      "challenge-fails",
    ]);

    const stored = `${JOB}/challenges/${readdirSync(p.path(`${JOB}/challenges`))[0]}`;
    const refusal = async () => (await p.lc("green", "T1", { exits: 1 })).stderr;
    p.write(stored, CAPPED.replace("45", "210"));
    assert.match(await refusal(), /its copy of test_second.py was edited/);
    p.write(stored, CAPPED.replaceAll("\n", "\r\n"));
    p.write(
      "library.py",
      source("if days > 50:\n        raise __import__('unittest').SkipTest()\n    return days * 3"),
    );
    assert.match(await refusal(), /passes by skipping/);

    p.write("library.py", source("return days * 3"));
    await waive(p);
    assert.deepEqual(await states(p), []);
    const { exceptions, items: [{ confirmed }] } = await p.json("gate");
    assert.deepEqual([exceptions.map(({ message }) => message.includes("challenge-fails")), confirmed], [
      [true],
      false,
    ]);
  },
);

projectTest("a challenge that shows nothing is refused, and leaves no record", async (p) => {
  await halfDone(p);
  const refused = async (text, pattern, command) =>
    assert.match((await challenge(p, text, { exits: 1, command })).stderr, pattern);
  // With every test in the command, the worker's own would fail on base.
  await refused(tests("self.assertEqual(library.due(2), 16)"), /also passes on the code before/, RUN);
  await refused(tests("self.assertTrue(callable(library.fine))"), /runs none of the changed code/);
  await refused(tests("library.fine(3)"), /still passes with the new functions emptied/);
  await refused(tests("self.assertEqual(library.book(3), 1)"), /a name or a file that the claim does not give/);
  await refused(tests("self.assertEqual(library.fine(2), int(open('cases.txt').read()))"), /a name or a file/);
  await refused(tests("self.fail('wrong')"), /the same result whatever the project does/);
  await refused(OWN_TEST, /the proof of T1 itself/);
  const bare = async (...args) => (await p.lc("challenge", "T1", ...args, { exits: 1 })).stderr;
  assert.match(await bare("--", `${RUN} -v test_fine`), /does not load/);
  assert.match(await bare("--with", "library.py", "--", "python3 library.py"), /cannot replace source/);
  await p.lc("challenge", "T1", "--with", "../bin", "--", RUN, { exits: 2 });
  assert.ok(!p.exists(`${JOB}/challenges.jsonl`) && !p.exists(`${JOB}/challenges`));
});

projectTest("a challenge has to run the code of an item that named tests prove, and outlives a revert", async (p) => {
  await freeze(p, "--require-review");
  await p.lc("amend", "--add", "Grant a grace of 2 days", "--id", "T2", "--reason", "asked for");
  p.write(".env", "API_TOKEN=zq81-hush-77\n");
  p.write("library.py", `${HALF}\n\ndef grace(days):\n    return days - 2\n`);
  const named = (id, call) => tests(`self.assertEqual(library.${call})`).replace("test_0", `test_${id}`);
  p.write("test_one.py", named("t1", "fine(2), 6"));
  p.write("test_two.py", named("t2", "grace(9), 7"));
  await p.lc("green", "--named", "--note", "key zq81-hush-77", "--", `${RUN} -v`);
  assert.ok(!p.read(`${JOB}/verdicts.jsonl`).includes("hush"));
  assert.deepEqual((await p.json("status")).unreviewed, ["T1", "T2"]);
  assert.match((await challenge(p, tests("self.assertEqual(library.grace(5), 3)"), { exits: 1 })).stderr, /runs none/);
  assert.match((await challenge(p, `${CAPPED}# zq81-hush-77\n`, { exits: 1 })).stderr, /value of a secret/);
  await p.lc("sync");
  await p.commit();
  await challenge(p, CAPPED);
  assert.match((await p.lc("green", "--named", "--", `${RUN} -v`, { exits: 1 })).all, /challenge-fails/);
  assert.deepEqual((await p.json("gate", { exits: 1 })).warnings.filter(({ code }) => code === "false-tick"), []);
  await p.commit();
  await p.sh("git revert --no-edit HEAD");
  assert.match((await p.lc("gate", { exits: 1 })).stderr, /challenge-fails\] T1: .* its row was removed/);
});

projectTest("--require-review takes a challenge that only passes where the item has no red", async (p) => {
  await freeze(p, "--require-review", "--allow-unproven", "1");
  await challenge(p, UNCAPPED, { exits: 1 });
  await p.lc("green", "T1", "--already", "it was there", "--", `${RUN} test_due`);
  const unreviewed = await p.json("gate", { exits: 1 });
  assert.deepEqual(codes(unreviewed.findings), ["not-reviewed"]);
  assert.match(unreviewed.exitLine, /0 of 1 item · 1 green but not reviewed/);
  await challenge(p, tests("self.assertEqual(library.due(2), 16)"));
  assert.equal((await p.json("gate")).items[0].confirmed, false);
  await p.lc("init", "audit", "--from", "PLAN.md", "--mode", "known", "--require-review", { exits: 2 });
});

projectTest("in Go, a challenge runs beside the job's tests where the package needs them to compile", async (p) => {
  const test = (name, body) => `package fines\n\nimport "testing"\n\nfunc Test${name}(t *testing.T) {\n\t${body}\n}\n`;
  const helper = "\nfunc same(t *testing.T, a, b int) {\n\tif a != b {\n\t\tt.Fatal(a, b)\n\t}\n}\n";
  p.write("go.mod", "module example.invalid/fines\n\ngo 1.19\n");
  p.write("fines.go", "package fines\n\nfunc Fine(days int) int {\n\treturn 0\n}\n");
  p.write("fines_test.go", test("None", "same(t, Fine(0), 0)") + helper);
  p.write("other_test.go", test("Other", "same(t, Fine(0)+1, 1)"));
  p.write("PLAN.md", "- [ ] T1 Charge 3 a day, and at most 45\n");
  await p.commit();
  await p.lc("init", "fines", "--from", "PLAN.md", "--mode", "done", "--suite", "go test ./...");
  p.append("fines_test.go", "\nfunc TestDay(t *testing.T) {\n\tsame(t, Fine(2), 6)\n}\n");
  p.replace("fines.go", "return 0", "return days * 3");
  await p.lc("green", "T1", "--", "go test -run TestDay ./...");
  p.write("cap_test.go", test("Cap", "same(t, Fine(70), 45)"));
  const step = await p.json("challenge", "T1", "--with", "cap_test.go", "--", "go test -run TestCap ./...");
  assert.match(step.output, /210 45/);
}, { needs: ["go"] });
