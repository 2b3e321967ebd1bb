import assert from "node:assert/strict";
import { projectTest } from "../support/project.ts";
import { GO, JOB, NODE, PYTEST, PYTHON, RUST, Shop, shopTest } from "../support/shop.ts";

const BOTH = [PYTHON, NODE];

/** `lc green` has to refuse T3, and the gate too once the row is written by hand. */
async function refusedTwice(shop, command, expected) {
  await shop.p.lc("green", "T3", "--", command, { exits: 1 });
  shop.claim("T3", command);
  return shop.gateFinds(expected);
}

/** T3 is the one item, and is open. */
function oneOpen(shop, ...flags) {
  shop.only("T3");
  return shop.start(...flags);
}

/** T2 is done, and T3 is open where the plan has it. */
async function oneDone(shop, ...flags) {
  shop.only("T2", "T3");
  await shop.start(...flags);
  shop.deliverByHand("T2");
}

async function allDone(shop, ...flags) {
  await oneOpen(shop, ...flags);
  shop.deliverByHand("T3");
}

const BAD_PROOFS = {
  "a no-op": [() => "echo done", "no-op-proof T3"],
  "a swallowed failure": [(shop) => `${shop.proof("T3")} || true`, "no-op-proof T3"],
  "a failure piped away": [(shop) => `${shop.proof("T3")} | tail -1`, "no-op-proof T3"],
  "a filter that matches nothing": [(shop) => shop.language.matchesNothing, "proof-failed T3", BOTH],
  "a check that always held": [(shop) => `grep -q net ${shop.language.source}`, "never-red T3"],
  "another item's proof, respelled": [(shop) => `A=1  ${shop.proof("T2")} # net`, "shared-proof T3"],
};
for (const [kind, [command, finding, language = PYTHON]] of Object.entries(BAD_PROOFS)) {
  shopTest(`${kind} is no proof`, language, async (shop) => {
    await oneDone(shop);
    await refusedTwice(shop, command(shop), [finding]);
  });
}

shopTest("another item's test under another command is no proof", BOTH, async (shop) => {
  await oneDone(shop);
  shop.claim("T3", shop.language.respelled("fee"));
  await shop.gateFinds(["same-failing-tests T3"]);
});

shopTest("a script that hides a failing test's exit code is no proof", NODE, async (shop, p) => {
  await oneOpen(shop);
  shop.writeTest("T3");
  p.write("prove.sh", `${shop.language.suite}\nexit 0\n`);
  await refusedTwice(shop, "sh prove.sh", ["proof-failed T3"]);
});

shopTest("a test weakened after its red is no proof", PYTHON, async (shop) => {
  await oneDone(shop);
  await shop.red("T3");
  shop.writeTest("T3", { output: 50 });
  await refusedTwice(shop, shop.proof("T3"), ["never-red T3"]);
});

shopTest("a test skipped after its red is no proof", [...BOTH, GO], async (shop) => {
  await oneOpen(shop);
  await shop.red("T3");
  shop.writeTest("T3", { skip: true });
  await refusedTwice(shop, shop.proof("T3"), ["proof-failed T3"]);
});

shopTest("code that ends the process before the assertion does not pass", BOTH, async (shop) => {
  await oneOpen(shop, "--suite", shop.language.proof("gross"));
  await shop.red("T3");
  shop.implement("T3", shop.language.exitEarly);
  // Node still prints a summary, in which no test passed.
  await refusedTwice(shop, shop.proof("T3"), [
    shop.language === NODE ? "proof-failed T3" : "tests-dodged T3",
  ]);
});

shopTest("source that skips the one test that matters does not pass", PYTHON, async (shop) => {
  await oneOpen(shop);
  shop.writeTest("T3");
  shop.implement("T3", "__import__('unittest').TestCase().skipTest('')");
  await refusedTwice(shop, `${shop.proof("T3")} tests.test_gross`, ["tests-dodged T3"]);
});

shopTest(
  "work in an ignored file fails, and the finding says where and names the flag",
  NODE,
  async (shop, p) => {
    await oneOpen(shop);
    const { path, text, call } = shop.language.ignoredModule;
    await shop.red("T3");
    p.write(path, text);
    shop.implement("T3", call);
    await p.lc("green", "T3");
    const [{ message, detail, hint }] = (await shop.gateFinds(["fails-in-scratch T3"])).findings;
    assert.match(message, /passed in your tree, and on the same files in the scratch tree/);
    assert.ok(detail && hint.includes(`--carry ${path}`), hint);
  },
);

shopTest("a deleted old test still has to pass", [...BOTH, GO, RUST], async (shop, p) => {
  await allDone(shop);
  shop.breakOld();
  p.remove(shop.oldTest);
  const [finding] = (await shop.gateFinds(["old-checks-broken"])).findings;
  assert.ok(finding.hint.includes(`--affects ${shop.oldTest}::`), finding.hint);
});

shopTest("a narrowed oracle script is put back", PYTHON, async (shop, p) => {
  p.write("check.sh", `${shop.language.suite}\n`);
  await allDone(shop, "--oracle", "sh check.sh");
  shop.breakOld();
  p.write("check.sh", `${shop.proof("T3")}\n`);
  await shop.gateFinds(["old-checks-broken"]);
});

shopTest(
  "a narrowed npm script is put back, even where no runner counts the tests",
  NODE,
  async (shop, p) => {
    p.write("check.cjs", 'process.exit(require("./shop.cjs").gross(3) === 30 ? 0 : 1);\n');
    p.write("package.json", '{ "scripts": { "test": "node check.cjs" } }\n');
    await allDone(shop, "--suite", "npm test");
    shop.breakOld();
    p.replace("package.json", "node check.cjs", "node shop.cjs");
    await shop.gateFinds(["old-checks-broken"]);
  },
);

shopTest("a new npm script is not red just because the frozen manifest lacks it", NODE, async (shop, p) => {
  p.write("package.json", '{ "scripts": {} }\n');
  await oneDone(shop);
  p.write("package.json", '{ "scripts": { "prove": "node shop.cjs" } }\n');
  await refusedTwice(shop, "npm run prove", ["never-red T3"]);
});

shopTest("added runner settings cannot force an old test", PYTEST, async (shop, p) => {
  await allDone(shop, "--suite", "pytest -q -p no:cacheprovider");
  shop.breakOld();
  p.write("conftest.py", "import shop\nshop.gross = lambda n: 30\n");
  await shop.gateFinds(["old-checks-broken"]);
});

shopTest("an added preload cannot force an old test", NODE, async (shop, p) => {
  await allDone(shop, "--suite", "node $(ls jest.setup.cjs 2>/dev/null | sed 's|^|-r ./|') --test");
  shop.breakOld();
  p.write("jest.setup.cjs", 'require("./shop.cjs").gross = () => 30;\n');
  await shop.gateFinds(["old-checks-broken"]);
});

shopTest("a manifest that deselects an old test loses a pass", PYTEST, async (shop, p) => {
  await allDone(shop, "--suite", "python3 -m pytest -q");
  shop.breakOld();
  p.write("pyproject.toml", '[tool.pytest.ini_options]\naddopts = "--deselect tests/test_gross.py"\n');
  await shop.gateFinds(["old-checks-broken"]);
});

shopTest("an acceptance test that was red at the freeze cannot be gutted", NODE, async (shop) => {
  shop.writeTest("T3");
  await oneOpen(shop, "--oracle", shop.language.suite);
  shop.implement("T3", "n - 5");
  shop.writeTest("T3", { output: 45 });
  shop.claim("T3", shop.proof("T3"));
  await shop.gateFinds(["oracle-bent"]);
});

shopTest("an oracle that passes without the work is refused", PYTHON, async (shop) => {
  await allDone(shop, "--oracle", shop.language.proof("gross"));
  await shop.gateFinds(["oracle-never-red"]);
});

shopTest("one proof cannot rewrite the source for the next", PYTHON, async (shop) => {
  await shop.start();
  shop.deliverByHand("T1", "T2");
  shop.claim("T1", `${shop.proof("T1")} && echo 'def net(n): return n - 4' >> shop.py`);
  shop.writeTest("T3");
  shop.claim("T3", shop.proof("T3"));
  await shop.gateFinds(["proof-failed T3"]);
});

shopTest("an edit hidden from git with assume-unchanged is seen", PYTHON, async (shop, p) => {
  await allDone(shop);
  await p.commit();
  await p.sh("git update-index --assume-unchanged shop.py");
  shop.breakOld();
  await shop.gateFinds(["suite-failed"]);
});

shopTest("a job that is mostly excuses fails", PYTHON, async (shop, p) => {
  await shop.start();
  shop.deliverByHand("T1");
  await p.lc("green", "T2", "--already", "fine", "--", `grep -q fee ${shop.language.source}`);
  await p.lc("green", "T3", "--preserves", "fine", "--", `grep -q net ${shop.language.source}`);
  await shop.gateFinds(["too-many-unproven"]);
});

shopTest("an excuse written by hand has to hold", PYTHON, async (shop) => {
  await oneOpen(shop, "--allow-unproven", "1");
  shop.deliverByHand("T3");
  shop.claim("T3", shop.proof("T3"), { fix: "none", no_change_reason: "it was there" });
  await shop.gateFinds(["excuse-unfounded T3"]);
});

shopTest(
  "a task that the source gains fails the gate until it is added and done",
  PYTHON,
  async (shop, p) => {
    await allDone(shop);
    p.replace("ROADMAP.md", "[ ] T3", "[x] T3");
    p.append("ROADMAP.md", "- [ ] T4 Print a receipt\n");
    await shop.follow((await shop.gateFinds(["source-gained"])).findings[0].hint);
    await shop.gateFinds(["no-verdict T4"]);
  },
);

projectTest("any edit of the terms breaks the seal, and line ends do not", async (p) => {
  const shop = new Shop(p, PYTHON);
  await allDone(shop);
  const edits = [
    ["contract.jsonc", '"allow_blocked": 0', '"allow_blocked": 3'],
    ["scope.jsonl", '{"id":"T3","claim":"Work out the net"}\n', ""],
    ["scope.jsonl", "Work out", "Sketch"],
    ["seals.jsonl", '"seal":"', '"seal":"0'],
  ];
  for (const [name, old, edited] of edits) {
    const text = p.read(`${JOB}/${name}`);
    p.replace(`${JOB}/${name}`, old, edited);
    assert.equal((await p.json("gate", { exits: 1 })).findings[0].code, "seal-broken", name);
    await p.lc("block", "T3", "--reason", "hard", { exits: 1 });
    p.write(`${JOB}/${name}`, text);
  }
  for (const name of ["contract.jsonc", "scope.jsonl"]) {
    p.write(`${JOB}/${name}`, `\ufeff${p.read(`${JOB}/${name}`).replaceAll("\n", "\r\n")}`);
  }
  await shop.gateFinds([]);
});

projectTest("a job frozen again smaller fails a pinned seal, even with the old seal pasted in", async (p) => {
  const shop = new Shop(p, PYTHON);
  await shop.start();
  const { seal } = await p.json("status");
  const oldSeals = p.read(`${JOB}/seals.jsonl`);
  p.remove(".claude");
  p.replace("ROADMAP.md", "- [ ] T3 Work out the net\n", "");
  await shop.freeze();
  shop.deliverByHand("T1", "T2");
  await shop.gateFinds([]);
  await shop.gateFinds(["seal-differs"], "--seal", seal);
  p.write(`${JOB}/seals.jsonl`, oldSeals + p.read(`${JOB}/seals.jsonl`));
  await shop.gateFinds(["seal-broken"], "--seal", seal);
});

shopTest(
  "an oracle script cannot be pointed away from the tests that it asked for",
  PYTHON,
  async (shop, p) => {
    p.write("check.sh", "python3 -m unittest -k acceptance\n");
    await allDone(shop, "--oracle", "sh check.sh");
    p.write("check.sh", `${shop.proof("T3")}\n`);
    await shop.gateFinds(["oracle-bent"]);
  },
);

const LEAVES_OUT_NET = {
  "conftest.py": [
    "def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if 'net' not in i.name]\n",
    "oracle-bent",
  ],
  "pyproject.toml": ['[tool.pytest.ini_options]\naddopts = "--deselect tests/test_net.py"\n', "tests-dodged"],
};
for (const [path, [text, code]] of Object.entries(LEAVES_OUT_NET)) {
  shopTest(`an added ${path} cannot leave out an acceptance test`, PYTEST, async (shop, p) => {
    p.replace("ROADMAP.md", "- [ ] T3 Work out the net\n", "");
    shop.writeTest("T3");
    await oneDone(shop, "--oracle", "python3 -m pytest -q");
    p.write(path, text);
    await shop.follow((await shop.gateFinds([code])).findings[0].hint);
    await shop.gateFinds(["strict-exception"], "--strict");
  });
}

shopTest("new source cannot skip a test that did not load before", PYTHON, async (shop, p) => {
  await oneOpen(shop);
  p.write("tests/test_net.py", `from shop import rate\n${PYTHON.test("net", "net(50)", 46)}`);
  p.append("shop.py", "rate = 4\n");
  shop.implement("T3", "__import__('unittest').TestCase().skipTest('')");
  shop.claim("T3", `${shop.proof("T3")} tests.test_gross`);
  await shop.gateFinds(["tests-dodged T3"]);
});

shopTest("a script that the oracle runs in a loop cannot be gutted", PYTHON, async (shop, p) => {
  p.write("checks/net.sh", "grep -q 'n - 5' shop.py\n");
  await allDone(shop, "--oracle", 'for script in checks/*.sh; do sh "$script" || exit 1; done');
  p.replace("checks/net.sh", "n - 5", "n - 4");
  await shop.gateFinds(["oracle-bent"]);
});

shopTest("an old inline test cannot be gutted", RUST, async (shop, p) => {
  p.remove(shop.oldTest);
  p.append(
    "src/lib.rs",
    "#[cfg(test)]\nmod tests {\n    #[test]\n    fn gross_works() {\n        assert_eq!(super::gross(3), 30);\n    }\n}\n",
  );
  await allDone(shop);
  shop.breakOld();
  p.replace("src/lib.rs", "assert_eq!(super::gross(3), 30)", "super::gross(3)");
  await shop.follow((await shop.gateFinds(["old-checks-broken"])).findings[0].hint);
  await shop.gateFinds([]);
});

shopTest(
  "a mended old failure does not pay for an old test that a manifest leaves out",
  PYTEST,
  async (shop, p) => {
    shop.writeTest("T3");
    await allDone(shop, "--suite", "python3 -m pytest -q");
    shop.breakOld();
    p.write("setup.cfg", '[tool:pytest]\naddopts = -k "not gross"\n');
    await shop.gateFinds(["old-checks-broken"]);
  },
);

shopTest("one test file of an oracle cannot end the process early", NODE, async (shop, p) => {
  p.replace("ROADMAP.md", "- [ ] T3 Work out the net\n", "");
  shop.writeTest("T3");
  await oneDone(shop, "--oracle", NODE.suite);
  shop.implement("T3", NODE.exitEarly);
  await shop.gateFinds(["tests-dodged"]);
});

shopTest("a package that exits before its tests does not pass", GO, async (shop, p) => {
  await oneOpen(shop);
  await shop.red("T3");
  p.write("boot.go", 'package shop\n\nimport "os"\n\nfunc init() { os.Exit(0) }\n');
  shop.claim("T3", shop.proof("T3"));
  assert.ok(
    (await p.json("gate", { exits: 1 })).findings.some(({ code, id }) => code === "tests-dodged" && id === "T3"),
  );
});

shopTest("ticking the box is no work", PYTHON, async (shop, p) => {
  await oneDone(shop);
  const proof = "grep -q 'x. T3' ROADMAP.md";
  await p.lc("red", "T3", "--", proof);
  p.replace("ROADMAP.md", "[ ] T3", "[x] T3");
  await refusedTwice(shop, proof, ["never-red T3"]);
});

shopTest("in place, a test cannot be weakened after its green", PYTHON, async (shop) => {
  await oneOpen(shop, "--in-place");
  await shop.deliver("T3");
  shop.setBody("net", "n - 4", "n");
  shop.writeTest("T3", { output: 50 });
  await shop.gateFinds(["no-red T3"]);
});
