import assert from "node:assert/strict";
import { median, time } from "./measure.ts";
import { freeze, layOut, numbersUpTo, rate, SUITE, testsOf } from "./rates.ts";

export default async function (p) {
  const items = numbersUpTo(200);
  // The old test takes most of the time, so that no tree is quick because the new tests fail on it.
  await layOut(p, "", { items, seconds: 5 });
  await freeze(p);
  p.append("post.py", items.map((n) => rate(n)).join(""));
  p.write("test_rates.py", testsOf(items));
  await p.lc("green", "--named");
  const gate = async () => assert.match((await p.lc("gate")).stderr, /200 tested/);
  const first = await time(gate);
  const [again, suites] = [[], []];
  for (let round = 0; round < 3; round++) {
    again.push(await time(gate));
    suites.push(await time(() => p.sh(SUITE)));
  }
  const against = { against: "one run of the suite", unit: "ms", baseline: median(suites) };
  return [
    { name: "A first `lc gate`, 200 named items", most: 8, value: first, ...against },
    { name: "The same gate again", most: 1.5, value: median(again), ...against },
  ];
}
