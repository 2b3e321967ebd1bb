import assert from "node:assert/strict";
import { NODE, PYTHON, shopTest } from "../support/shop.ts";

async function onBranch(shop) {
  await shop.p.commit();
  await shop.p.sh("git checkout -qb topic");
  return ["--base", "main", "--suite", shop.language.suite];
}

shopTest(
  "an honest branch passes, and nothing is written to the repository",
  [PYTHON, NODE],
  async (shop, p) => {
    const flags = await onBranch(shop);
    shop.writeTest("T1");
    shop.implement("T1");
    await p.commit();
    const files = () => p.sh("find . -type f -exec cksum {} + | sort");
    const before = await files();
    assert.match((await shop.gateFinds([], ...flags, "--strict")).exitLine, /1 proven red→green/);
    assert.equal(await files(), before);
  },
);

shopTest("what main gained since the merge base is not held against a branch", PYTHON, async (shop, p) => {
  const flags = await onBranch(shop);
  await p.sh("git checkout -q main");
  shop.writeTest("T2");
  shop.implement("T2");
  await p.commit();
  await p.sh("git checkout -q topic");
  shop.writeTest("T1");
  shop.implement("T1");
  await shop.gateFinds([], ...flags, "--strict");
});

shopTest("a branch that bends an old test needs --waive", [PYTHON, NODE], async (shop) => {
  const flags = await onBranch(shop);
  shop.breakOld({ retest: true });
  const [{ hint }] = (await shop.gateFinds(["old-checks-broken diff"], ...flags)).findings;
  await shop.gateFinds([], ...flags, "--waive", /--waive (\S+)`/.exec(hint)[1]);
});

shopTest("a branch with no failing test is a warning, and fails under --strict", PYTHON, async (shop) => {
  const flags = await onBranch(shop);
  shop.implement("T1");
  assert.deepEqual((await shop.gateFinds([], ...flags)).warnings.map(({ code }) => code), [
    "suite-never-red",
  ]);
  await shop.gateFinds(["suite-never-red diff"], ...flags, "--strict");
});

shopTest("a base that is no commit is bad input", PYTHON, async (shop, p) => {
  await onBranch(shop);
  assert.match(
    (await p.lc("gate", "--base", "nowhere", "--suite", "make", { exits: 2 })).stderr,
    /names no commit/,
  );
});
