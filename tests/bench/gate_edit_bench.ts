import assert from "node:assert/strict";
import { jsonl } from "../support/project.ts";
import { time } from "./measure.ts";
import { freeze, layOut, numbersUpTo, rate, SUITE, testsOf } from "./rates.ts";

const ITEMS = numbersUpTo(40);

/** `before` is the source at the freeze. */
async function afterAnEdit(p, work, before) {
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
  const baseline = await time(gate);
  p.replace("post.py", "grams * 21\n", "21 * grams\n");
  const name = `A second \`lc gate\` after one edit, 40 items that ${work}, with a command each`;
  return { name, against: "the first", most: 0.7, unit: "ms", value: await time(gate), baseline };
}

export default async (p) => [
  await afterAnEdit(p, "mend a function", ITEMS.map((n) => rate(n, "grams")).join("")),
  await afterAnEdit(p, "add a function", ""),
];
