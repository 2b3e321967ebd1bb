import assert from "node:assert/strict";
import { jsonl } from "../support/project.ts";
import { median, time } from "./measure.ts";
import { freeze, layOut, numbersUpTo, rate, SUITE, testsOf } from "./rates.ts";

const ITEMS = numbersUpTo(40);

/** `before` is the source at the freeze. */
async function timeBothGates(p, before) {
  // A first gate must find no run that an earlier round kept.
  p.env.XDG_STATE_HOME = Deno.makeTempDirSync({ dir: p.scratch });
  await p.sh("rm -rf .git .claude test_rates.py");
  await layOut(p, before, { items: ITEMS });
  await freeze(p);
  p.write("post.py", [0, ...ITEMS].map((n) => rate(n)).join(""));
  p.write("test_rates.py", testsOf(ITEMS));
  // The gate believes no record, so these spare 40 calls of `lc green`.
  const verdicts = ITEMS.map((n) => ({
    id: `T${n}`,
    verdict: "PASS",
    evidence: ["test_rates.py"],
    proof_cmd: `${SUITE} test_rates.Rates.test_t${n}_rate`,
    fix: `post.py:${4 * n + 1}`,
    fix_verdict: "PASS",
  }));
  p.write(".claude/loops/rates/verdicts.jsonl", jsonl(verdicts));
  const gate = async () => assert.match((await p.lc("gate")).stderr, /40 tested/);
  const first = await time(gate);
  p.replace("post.py", "grams * 21\n", "21 * grams\n");
  return { first, second: await time(gate) };
}

async function afterAnEdit(p, work, before) {
  const rounds = [];
  while (rounds.length < 5) rounds.push(await timeBothGates(p, before));
  return {
    name: `A second \`lc gate\` after one edit, 40 items that ${work}, with a command each`,
    against: "the first",
    most: 0.7,
    unit: "ms",
    value: median(rounds.map(({ second }) => second)),
    baseline: median(rounds.map(({ first }) => first)),
  };
}

export default async (p) => [
  await afterAnEdit(p, "fix a function", ITEMS.map((n) => rate(n, "grams")).join("")),
  await afterAnEdit(p, "add a function", ""),
];
