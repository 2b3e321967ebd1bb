// Two branches work on one job, in any order of steps, commits, merges, rebases and squashes.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { fuzzing } from "../support/fuzzing.ts";
import { Project } from "../support/project.ts";

const JOB = ".claude/loops/j";

/** A branch in a work tree of its own, with a model of what it has to know. */
class Branch {
  items = new Set(["T1", "T2"]);
  done = new Set();
  decisions = new Set();
  pins = new Set();
  rows = new Set();

  constructor(p, name) {
    Object.assign(this, { p, name, cwd: `../${name}` });
  }

  lc = (...args) => this.p.json(...args, { cwd: this.cwd, exits: args[0] === "gate" ? [0, 1] : 0 });
  sh = (line) => this.p.sh(line, { cwd: this.cwd });
  commit = () => this.sh("git add -A && git commit -q --allow-empty -m work");

  get open() {
    return [...this.items].filter((id) => !this.done.has(id)).sort();
  }

  storedRows() {
    const files = [...Deno.readDirSync(this.p.path(`${this.cwd}/${JOB}`))].filter(({ name }) =>
      name.endsWith(".jsonl")
    );
    return files.flatMap(({ name }) =>
      this.p.read(`${this.cwd}/${JOB}/${name}`).match(/.+/g)?.map((row) => `${name} ${row}`) ?? []
    );
  }

  async takeIn(other, line) {
    for (const branch of [this, other]) await branch.commit();
    await this.sh(line);
    for (const known of ["items", "done", "decisions", "pins", "rows"]) this[known] = this[known].union(other[known]);
    assert.deepEqual(new Set(this.storedRows()), this.rows, "No row is lost, and none is made up");
    const { remaining, total, warnings, seal } = await this.lc("status");
    assert.deepEqual([remaining.map(({ id }) => id).sort(), total, warnings], [this.open, this.items.size, []]);
    this.pins.add(seal);
  }
}

const check = (id) => `test -s ${id}.txt`;

const STEPS = {
  red: (b) => b.open.length > 0 && b.lc("red", b.open[0], "--", check(b.open[0])),
  async green(b, _other, pick = 0) {
    const id = b.open[pick % b.open.length];
    if (!id) return;
    b.p.write(`${b.cwd}/${id}.txt`, "text\n");
    await b.lc("green", id, "--", check(id));
    b.done.add(id);
  },
  async amend(b, other) {
    const { id, seal } = await b.lc("amend", "--add", "Write one more", "--reason", "found");
    assert.ok(!b.items.has(id) && !other.items.has(id));
    b.items.add(id);
    b.pins.add(seal);
  },
  async decide(b, other) {
    const { id } = await b.lc("decide", "--question", "Which?", "--resolution", "This");
    assert.ok(!b.decisions.has(id) && !other.decisions.has(id));
    b.decisions.add(id);
  },
  async gate(b, _other, pick = 0) {
    const pin = [...b.pins][pick % b.pins.size];
    const { passed, findings, decisions } = await b.lc("gate", ...pin ? ["--seal", pin] : []);
    assert.deepEqual(findings.map(({ id }) => id).sort(), b.open, JSON.stringify(findings));
    assert.equal(passed, b.open.length === 0);
    assert.deepEqual(decisions.map(({ id }) => id).sort(), [...b.decisions].sort());
  },
  commit: (b) => b.commit(),
  merge: (b, other) => b.takeIn(other, `git merge -q ${other.name} -m merge`),
  rebase: (b, other) => b.takeIn(other, `git rebase -q ${other.name}`),
  squash: (b, other) => b.takeIn(other, `git merge -q --squash ${other.name} && git commit -q --allow-empty -m squash`),
};

async function play(p, moves) {
  p.write("PLAN.md", "- [ ] T1 Write the first\n- [ ] T2 Write the second\n");
  await p.commit();
  await p.lc("init", "j", "--from", "PLAN.md", "--suite", "test -f PLAN.md");
  await p.commit();
  await p.sh("git worktree add -q ../a && git worktree add -q ../b");
  const branches = ["a", "b"].map((name) => new Branch(p, name));
  const move = async (step, side, pick) => {
    const [branch, other] = [branches[side], branches[1 - side]];
    await STEPS[step](branch, other, pick);
    for (const each of branches) each.rows = each.rows.union(new Set(each.storedRows()));
  };
  // The seals fork in every run, however short.
  for (const each of [["amend", 0], ["amend", 1], ...moves, ["merge", 0], ["gate", 0]]) await move(...each);
  while (branches[0].open.length > 0) await move("green", 0);
  await move("gate", 0, moves.length);
}

Deno.test("no record is lost and no open item passes, however two branches of a job are joined", () => {
  const move = fc.tuple(fc.constantFrom(...Object.keys(STEPS), "amend", "green"), fc.nat(1), fc.nat(5));
  return fc.assert(
    fc.asyncProperty(fc.array(move, { minLength: 16, maxLength: 20 }), async (moves) => {
      const p = new Project({ endToEnd: false });
      await play(p, moves).finally(() => Deno.removeSync(p.scratch, { recursive: true }));
    }),
    fuzzing(1),
  );
});
