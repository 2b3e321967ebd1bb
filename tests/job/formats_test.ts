// What each released format stored. These fixtures are never edited: a new format gets a new folder.
import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";

projectTest("a job of format 1 opens whole, and its gate passes under its first seal", async (p) => {
  p.copyFixture("formats/1/job");
  await p.sh("git init -q && mkdir -p .claude/loops && mv greet .claude/loops/");
  const [{ seal }] = p.rows(".claude/loops/greet/seals.jsonl");
  const { exitLine, items, decisions, board, metrics } = await p.json("gate", "--seal", seal);
  assert.match(
    exitLine,
    /3 of 4 items · 2 proven red→green · .* 1 already held · 1 blocked .* seal ea7242f40e8e$/,
  );
  assert.deepEqual(items[0].runs.map(({ role }) => role), ["red", "green", "today", "frozen"]);
  assert.deepEqual([items[0].lenses, items[0].agreement], [{ tone: "PASS" }, { agreed: 3, of: 3 }]);
  assert.deepEqual([decisions.length, board.bulletins.length, metrics.length], [1, 1, 1]);
});

projectTest(
  "a job of format 2, merged from two branches, passes under the seal that it had at the merge",
  async (p) => {
    p.copyFixture("formats/2/job");
    await p.sh("git init -q && mkdir -p .claude/loops && mv greet .claude/loops/");
    const { exitLine, decisions } = await p.json("gate", "--seal", "161b28229ddd");
    assert.match(
      exitLine,
      /3 of 3 items · 2 proven red→green · .* 2 confirmed .* 1 attested · 2 of the 3 open .* seal 8b29a6bec69f$/,
    );
    assert.deepEqual(decisions.map(({ id }) => id), ["D-1-2ba94"]);
  },
);

projectTest("a capsule of format 1 opens and holds", async (p) => {
  p.copyFixture("formats/1/capsule");
  assert.equal((await p.lc("verify")).stdout, "draft-replies: PASS (PG-1..PG-4)\n");
});
