import assert from "node:assert/strict";
import { jsonl, projectTest } from "../support/project.ts";

const JOB = ".claude/loops/team";
const FACT = [
  "--fact",
  "Prices are in cents",
  "--evidence",
  "scope.jsonl:1",
  "--cause-by",
  "Q1",
  "--as",
  "api",
];

async function freeze(p, items) {
  const scope = Array.from({ length: items }, (_, at) => ({ id: `Q${at + 1}`, claim: `Question ${at + 1}` }));
  p.write("scope.jsonl", jsonl(scope));
  await p.lc("init", "team", "--from", "scope.jsonl", "--mode", "known");
}

const answer = (p, id, ...flags) =>
  p.lc("verdict", id, "--evidence", "scope.jsonl", ...flags, "--", `grep -q ${id} scope.jsonl`);
const findings = async (p) => (await p.json("gate", { exits: [0, 1] })).findings.map(({ code }) => code);

projectTest("twelve workers at once never get the same item", async (p) => {
  await freeze(p, 12);
  const taken = await Promise.all(Array.from({ length: 12 }, (_, n) => p.json("next", "--as", `w${n}`)));
  assert.equal(new Set(taken.map(({ id }) => id)).size, 12);
  assert.equal(p.rows(`${JOB}/claims.jsonl`).length, 12);
  assert.match((await p.lc("next", "--as", "late", { exits: 1 })).stderr, /Every open item is held/);
});

projectTest("lc next passes over finished items, and leaves no empty board behind", async (p) => {
  await freeze(p, 1);
  await answer(p, "Q1");
  assert.match((await p.lc("next", "--as", "api", { exits: 1 })).stderr, /No item is left/);
  await p.lc("board", "release", "Q1", "--as", "api", { exits: 1 });
  assert.ok(!p.exists(`${JOB}/claims.jsonl`));
});

projectTest("an item has one holder, and a forced release is on the record", async (p) => {
  await freeze(p, 1);
  await p.lc("board", "claim", "Q1", "--as", "api");
  const refused = [
    [1, "claim", "Q1", "--as", "ui"],
    [1, "claim", "Q1", "--as", "api"],
    [2, "claim", "Q9", "--as", "ui"],
    [1, "release", "Q1", "--as", "ui"],
    [2, "release", "Q1", "--force"],
  ];
  for (const [exits, ...words] of refused) await p.lc("board", ...words, { exits });
  assert.equal(p.rows(`${JOB}/claims.jsonl`).length, 1);

  await p.lc("board", "release", "Q1", "--as", "api");
  await p.lc("next", "--as", "ui");
  await p.lc("board", "release", "Q1", "--force", "--reason", "its machine went down");
  await answer(p, "Q1", "--as", "docs");
  const { board, items } = await p.json("gate");
  assert.deepEqual(board.forcedReleases, [{ item: "Q1", role: "ui", reason: "its machine went down" }]);
  assert.equal(items[0].role, "docs");
});

projectTest("a bulletin reaches its items, and a correction reaches them again", async (p) => {
  await freeze(p, 1);
  p.write(`${JOB}/brief.md`, "Money is an integer.\n");
  await p.lc("board", "publish", ...FACT, "--scope", "Q9", { exits: 2 });
  await p.lc("board", "publish", ...FACT, "--supersedes", "B-1", { exits: 1 });
  await p.lc("board", "publish", ...FACT, "--scope", "Q1");
  await p.lc("board", "publish", ...FACT, "--id", "B-1", { exits: 1 });
  assert.equal(
    (await p.lc("next", "--as", "ui")).stdout,
    `Q1: Question 1\nRead ${JOB}/brief.md first\n  bulletin B-1: Prices are in cents\n` +
      "Record your verdict with --seen B-1\n",
  );
  await answer(p, "Q1", "--as", "ui", "--seen", "B-1");
  assert.deepEqual(await findings(p), []);

  const { stderr } = await p.lc("board", "publish", ...FACT, "--supersedes", "B-1");
  assert.match(stderr, /Q1 has a verdict: record it again with --seen B-2/);
  assert.deepEqual(await findings(p), ["bulletin-unseen"]);
  await answer(p, "Q1", "--as", "ui", "--seen", "B-2");
  assert.deepEqual(await findings(p), []);
});

projectTest("messages are typed and capped, and a contradiction needs a decision", async (p) => {
  await freeze(p, 1);
  await answer(p, "Q1");
  const send = (type, exits) => p.lc("board", "send", type, "--as", "ui", "--to", "api", { exits });
  await send("Shall we talk?", 2);
  await send("PUBLISHED:B-1", 1);
  await send("CONTRADICTS:Q9", 2);
  await send("CONTRADICTS:Q1 # I get another total", 0);
  const sent = await Promise.all(Array.from({ length: 8 }, () => send("NEED:api", [0, 1])));
  assert.equal(sent.filter(({ code }) => code === 1).length, 1);
  assert.deepEqual(await findings(p), ["open-contradiction"]);
  await p.lc("decide", "--question", "Which total?", "--resolution", "The one with tax", "--affects", "Q1");
  assert.deepEqual(await findings(p), []);
});

projectTest("two workers in two git worktrees finish one job", async (p) => {
  p.write("plan.md", "- [ ] T1 greet.sh says hello\n- [ ] T2 part.sh says goodbye\n");
  p.write("greet.sh", "echo todo\n");
  p.write("part.sh", "echo todo\n");
  p.write("tests/all.sh", 'for test in tests/*_test.sh; do sh "$test" || exit 1; done\n');
  p.write("tests/syntax_test.sh", "sh -n greet.sh && sh -n part.sh\n");
  await p.commit();
  await p.lc("init", "team", "--from", "plan.md", "--mode", "done", "--suite", "sh tests/all.sh");
  await p.sh("git worktree add -q ../ann && git worktree add -q ../bob");

  await Promise.all(["ann", "bob"].map(async (role) => {
    const [job, here] = [["--job", p.path(JOB)], { cwd: `../${role}` }];
    const { id, claim } = await p.json("next", "--as", role, ...job, here);
    const [, script, word] = /(\S+) says (\w+)/.exec(claim);
    p.write(`../${role}/tests/${word}_test.sh`, `test "$(sh ${script})" = ${word}\n`);
    await p.lc("red", id, ...job, "--", "sh", `tests/${word}_test.sh`, here);
    p.write(`../${role}/${script}`, `echo ${word}\n`);
    await p.lc("green", id, "--as", role, ...job, here);
    await p.sh(`git add -A && git commit -q -m ${id}`, here);
  }));

  assert.deepEqual(await findings(p), ["proof-failed", "proof-failed"], "the work is not merged yet");
  await p.sh("git merge -q --no-edit ann bob");
  const { exitLine, items } = await p.json("gate", "--strict", "--require-board");
  assert.match(exitLine, /2 of 2 items · 2 proven red→green/);
  assert.deepEqual(items.map(({ role }) => role).sort(), ["ann", "bob"]);
});
