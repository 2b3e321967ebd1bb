import assert from "node:assert/strict";
import { jsonl, projectTest } from "../support/project.ts";
import { JOB, PYTHON, shopTest } from "../support/shop.ts";

const records = (p) => p.sh(`cat ${JOB}/verdicts.jsonl ${JOB}/seals.jsonl ${JOB}/decisions.jsonl`);

shopTest("init takes the unticked items, and status shows each one's state", PYTHON, async (shop, p) => {
  await shop.start("--count-cmd", "grep -c '^- \\[ \\]' ROADMAP.md");
  await shop.red("T2");
  await shop.deliver("T1");
  const { total, remaining, next } = await p.json("status", { cwd: "tests" });
  assert.deepEqual([total, next], [3, "lc green T2"]);
  assert.deepEqual(remaining.map(({ id, state, claim }) => [id, state, claim]), [
    ["T2", "red", "Work out the fee"],
    ["T3", "open", "Work out the net"],
  ]);
  await p.lc("pause", "--reason", "which rate?");
  assert.match((await p.lc("status")).stdout, /paused.*which rate\?/);
  const [{ fix, evidence }] = p.rows(`${JOB}/verdicts.jsonl`);
  assert.deepEqual(fix, ["shop.py:6"]);
  assert.ok(evidence.includes("tests/test_tax.py:1-7"), evidence);
});

shopTest("a refused init leaves no folder, and never overwrites one", PYTHON, async (_shop, p) => {
  p.write("twice.jsonl", jsonl([{ id: 1, claim: "a" }, { id: "1", claim: "b" }]));
  p.write("cut.jsonl", '{"id":"A","claim":"a"}\n{"id":"B","cla');
  p.write("empty.md", "# Nothing\n");
  await p.commit();
  const known = (...flags) => ["shop", "--mode", "known", "--from", ...flags];
  const refusals = [
    [known("ROADMAP.md", "--expect", "5"), 1, /Found 4 items, and --expect says 5/],
    [known("ROADMAP.md", "--count-cmd", "echo 9 in plan2.md"), 1, /--count-cmd says 9/],
    [known("empty.md"), 1, /empty scope/],
    [known("twice.jsonl"), 2, /twice.jsonl:2: the id "1" is also at twice.jsonl:1/],
    [known("cut.jsonl"), 2, /cut.jsonl:2: not valid JSON/],
    [known("missing.md"), 2, /missing.md/],
    [["../up", "--mode", "known", "--from", "ROADMAP.md"], 2, /Cannot name a job/],
    [["shop", "--mode", "done", "--from", "ROADMAP.md"], 2, /needs a check of the whole job/],
    [["shop", "--mode", "done", "--from", "ROADMAP.md", "--oracle", "make || true"], 1, /hides its failure/],
  ];
  for (const [args, exits, message] of refusals) {
    assert.match((await p.lc("init", ...args, { exits })).stderr, message);
    assert.ok(!p.exists(".claude"), args.join(" "));
  }
  await p.lc("init", ...known("ROADMAP.md"));
  assert.match((await p.lc("init", ...known("ROADMAP.md"), { exits: 1 })).stderr, /never overwritten/);
});

shopTest("init warns where git ignores the job", PYTHON, async (shop, p) => {
  p.append(".gitignore", ".claude\n");
  assert.match((await shop.start()).stderr, /Git ignores the job folder/);
});

shopTest("a refused step names its cause and records no verdict", PYTHON, async (shop, p) => {
  await shop.start("--timeout", "20");
  await shop.deliver("T1");
  shop.writeTest("T2");
  const before = await records(p);
  const refusals = [
    [["red", "T9", "--", "test -f x"], 2, /has no item "T9"/],
    [["red", "T2"], 2, /Expected a command after --/],
    [["red", "T2", "--", "test -f shop.py"], 1, /passes, so it has not been seen to fail/],
    [["red", "T2", "--", "no-such-runner"], 1, /could not be started/],
    [["red", "T2", "--", "exit 1"], 1, /proves nothing/],
    [["green", "T2"], 2, /no red to take the command from/],
    [["green", "T2", "--", shop.proof("T2")], 1, /is not green: the check has 1 failing test/],
    [["green", "T2", "--", shop.proof("T1")], 1, /T1 already holds this proof/],
    [["green", "T2", "--fix", "ROADMAP.md", "--", "test -f shop.py"], 1, /has not changed since the freeze/],
    [["green", "T2", "--fix", "tests/test_fee.py", "--", "test -f shop.py"], 1, /it is a check file/],
    [["green", "T2", "--fix", "shop.py:999", "--", "test -f shop.py"], 2, /the file has \d+ lines/],
    [["verdict", "T2", "--evidence", "shop.py", "--", "test -f x"], 2, /is for mode known/],
    [["amend", "--drop", "T3", "--reason", "hard"], 1, /no person confirmed it/],
    [["amend", "--add", "Again", "--id", "T3", "--reason", "why not"], 2, /already has an item "T3"/],
    [["decide", "--question", "Why?", "--resolution", "<why>"], 2, /needs a question and a resolution/],
  ];
  for (const [args, exits, message] of refusals) {
    assert.match((await p.lc(...args, { exits })).stderr, message);
  }
  assert.equal(await records(p), before);
});

shopTest("a check that hangs is no red", PYTHON, async (shop, p) => {
  await shop.start("--timeout", "1", "--oracle", "test -f done");
  assert.match((await p.lc("red", "T1", "--", "sleep 600; test -f done", { exits: 1 })).stderr, /timed out/);
});

shopTest("a person at a terminal can loosen a job, which shows on the exit line", PYTHON, async (shop, p) => {
  await shop.start();
  const { seal } = await p.json("status");
  shop.deliverByHand("T1", "T2");
  const onTerminal = (answer) =>
    p.run(["script", "-qec", "lc amend --drop T3 --reason 'out of date'", "/dev/null"], { stdin: answer });
  assert.equal((await onTerminal("no\n")).code, 1);
  assert.equal((await onTerminal("yes\n")).code, 0);
  assert.match((await shop.gateFinds([])).exitLine, /2 of 2 items .* 1 loosening amendment/);
  await shop.gateFinds(["seal-differs"], "--seal", seal);
});

shopTest(
  "an amendment that was sealed counts, even where its other rows were never written",
  PYTHON,
  async (shop, p) => {
    await shop.start();
    const files = ["scope", "ledger"].map((name) => `${JOB}/${name}.jsonl`).map((
      path,
    ) => [path, p.read(path)]);
    await p.lc("amend", "--add", "Print a receipt", "--reason", "asked for");
    for (const [path, text] of files) p.write(path, text);
    const { remaining, warnings } = await p.json("status");
    assert.deepEqual([remaining.at(-1).id, warnings], ["A-1", []]);
  },
);

shopTest("twelve steps at once lose nothing", PYTHON, async (shop, p) => {
  await shop.start();
  await Promise.all(
    Array.from(
      { length: 12 },
      (_, at) =>
        at % 2
          ? p.lc("amend", "--add", `Claim ${at}`, "--reason", "more")
          : p.lc("decide", "--question", `Q${at}`, "--resolution", "r"),
    ),
  );
  const { total, warnings } = await p.json("status");
  assert.deepEqual([total, warnings], [9, []]);
  assert.equal(new Set(p.rows(`${JOB}/decisions.jsonl`).map(({ id }) => id)).size, 6);
});

projectTest("an audit passes with a FAIL, is checked again, and becomes a job", async (p) => {
  p.write("spec.md", "- [x] R1 Has a readme\n- [x] R2 Has a licence\n- [ ] R3 Has docs\n");
  p.write("README", "");
  await p.commit();
  await p.lc("init", "audit", "--from", "spec.md", "--mode", "known");
  await p.lc("verdict", "R1", "--evidence", "nowhere.md", "--", "test -f README", { exits: 2 });
  await p.lc("verdict", "R1", "--evidence", "README", "--", "test -f README");
  await p.lc("verdict", "R2", "--evidence", "spec.md:2", "--", "test -f LICENSE");
  await p.lc("verdict", "R3", "--evidence", "spec.md:3", "--missing", "the manual", "--", "test -d docs");
  const { verdict, exitLine } = await p.json("gate");
  assert.equal(verdict, "DO-NOT-SHIP");
  assert.match(exitLine, /3 of 3 items · 1 PASS · 1 FAIL · 1 PARTIAL .* count self-reported/);

  await p.lc("init", "mend", "--from-job", "audit", "--mode", "done", "--suite", "test -f README");
  assert.deepEqual((await p.json("status")).remaining.map(({ id }) => id), ["R2", "R3"]);
  p.write("LICENSE", "");
  assert.deepEqual((await p.json("gate", "audit", { exits: 1 })).findings.map(({ code }) => code), [
    "verdict-disagrees",
  ]);
  assert.match((await p.lc("status", { exits: 2 })).stderr, /Several jobs are unfinished: audit, mend/);
  assert.match((await p.lc("status", "--job", "mend")).stdout, /^next: lc red --job mend R2 /m);
  assert.equal((await p.json("status", { env: { LOOP_JOB: "mend" } })).job, "mend");
});

shopTest("broken records and a newer format are named, with no stack trace", PYTHON, async (shop, p) => {
  await shop.start();
  p.write(`${JOB}/verdicts.jsonl`, "\n{oops}\n");
  assert.match(
    (await p.lc("status", { exits: 2 })).stderr,
    /^lc: \S+verdicts.jsonl:2: not valid JSON.*\nnext: .*\n$/,
  );
  p.replace(`${JOB}/contract.jsonc`, '"mode": "done"', '"mode": 7');
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /contract.jsonc:4: cannot use "mode"/);
  p.replace(`${JOB}/contract.jsonc`, '"format": 1', '"format": 9');
  assert.match((await p.lc("gate", { exits: 2 })).stderr, /format version 9 is newer/);
});

shopTest("without git, init says so and writes nothing", PYTHON, async (_shop, p) => {
  await p.commit();
  const options = { exits: 2, env: { PATH: `${p.scratch}/bin` } };
  assert.match(
    (await p.lc("init", "shop", "--from", "ROADMAP.md", "--mode", "known", options)).stderr,
    /Cannot find "git"/,
  );
  assert.ok(!p.exists(".claude"));
});

projectTest(
  "a mistyped command gets a suggestion, a closed pipe is no error, and explain knows each code",
  async (p) => {
    assert.match((await p.lc("stauts", { exits: 2 })).stderr, /Did you mean status\?/);
    assert.equal(await p.sh("{ sleep 0.2; lc explain; echo $? >code; } 2>&1 | true; cat code"), "0");
    assert.match((await p.lc("explain", "never-red")).stdout, /^never-red: Each item's proof fails/);
    const codes = (await p.json("explain")).rules.map(({ code }) => code);
    assert.equal(new Set(codes).size, codes.length);
  },
);

shopTest(
  "init removes the draft that a killed init left, and not one that is being written",
  PYTHON,
  async (shop, p) => {
    for (const name of ["killed", "busy"]) p.write(`.claude/loops/.draft-${name}/scope.jsonl`, "");
    Deno.utimeSync(p.path(".claude/loops/.draft-killed"), 0, 0);
    await shop.start();
    assert.deepEqual(["killed", "busy"].map((name) => p.exists(`.claude/loops/.draft-${name}`)), [
      false,
      true,
    ]);
  },
);
