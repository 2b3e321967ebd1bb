import assert from "node:assert/strict";
import { InputError } from "../../lib/errors.ts";
import { codes } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { changes, define, diffPaths, diffTexts, rerun, runHere, runNames } from "./support.ts";

const sarif = (...texts) =>
  JSON.stringify(
    { version: "2.1.0", runs: [{ results: texts.map((text) => ({ message: { text } })) }] },
    null,
    2,
  );
const junit = (body) => `<?xml version="1.0"?><testsuite>${body}</testsuite>`;
const failing = (name) => `<testcase name="${name}"><failure/></testcase>`;

projectTest("two reports are compared in whichever format they have", async (p) => {
  const reports = [
    ["a:1: kept\na:2: gone\n", "\ufeffa:9: kept\r\na:2: come\r\n"],
    [jsonl([{ message: "kept" }, { message: "gone" }]), jsonl([{ message: "kept" }, { message: "come" }])],
    [sarif("kept", "gone"), sarif("kept", "come")],
    [
      junit(failing("kept") + failing("gone")),
      junit(`${failing("kept")}<testcase name="gone"/>${failing("come")}`),
    ],
  ];
  for (const [old, current] of reports) {
    assert.deepEqual(changes(await diffTexts(p, old, current)), {
      new: ["come"],
      fixed: ["gone"],
      persisting: ["kept"],
    });
  }
  assert.match((await p.lc("diff", "../old", "../old")).stdout, /^no change · 2 persisting\n/);
  assert.deepEqual((await p.json("diff", "../old", "../new", { exits: 1 })).new.length, 1);
});

projectTest("a report that is empty or of another kind is clean only where that can be meant", async (p) => {
  assert.deepEqual(changes(await diffTexts(p, "a:1: gone\n", "")), { fixed: ["gone"] });
  const passed = '{"passed":true,"findings":[]}';
  const refused = [
    ...["", '{"error": "down"}', "Segmentation fault"].map((broken) => [sarif("kept"), broken]),
    [passed, '{"passed":false,"stale":true,"reason":"bad input"}'],
    [passed, '{"passed":false,"error":"bad input","findings":[]}'],
  ];
  for (const [old, current] of refused) await assert.rejects(diffTexts(p, old, current), InputError, current);
  await p.lc("diff", "../old", "missing", { exits: 2 });
});

projectTest("in the reports of an audit, a FAIL is a finding that only a PASS fixes", async (p) => {
  const audit = (...verdicts) =>
    JSON.stringify({
      format: 1,
      passed: true,
      findings: [],
      items: verdicts.map((verdict, at) => ({ id: `T${at}`, claim: "c", verdict })),
    });
  assert.deepEqual(
    changes(await diffTexts(p, audit("FAIL", "FAIL", "PASS"), audit("PASS", "OPEN", "PARTIAL"))),
    {
      new: ["T2: PARTIAL: c"],
      fixed: ["T0: FAIL: c"],
      persisting: ["T1: FAIL: c"],
    },
  );
});

projectTest("runs are compared by folder, by latest, as printed, and with a report", async (p) => {
  define(p);
  await runHere(p, "a:1: kept\na:2: gone\n");
  p.write("second.json", JSON.stringify(await rerun(p, "a:1: kept\na:2: brief\n", 1)));
  const third = await rerun(p, "a:5: kept\na:2: come\n", 1);
  p.write("third.json", JSON.stringify(third));
  const first = `.claude/loops/weekly/runs/${runNames(p)[0]}`;
  const expected = { new: ["come"], fixed: ["gone"], persisting: ["kept"] };
  const delta = await diffPaths(p, first, ".claude/loops/weekly/latest");
  assert.deepEqual([changes(delta), delta.persisting[0].age, delta.new[0].id], [
    expected,
    3,
    third.new[0].id,
  ]);
  assert.deepEqual(
    changes(await diffPaths(p, `${first}/run.json`, "findings.txt")),
    expected,
  );
  assert.deepEqual(changes(await diffPaths(p, "second.json", "third.json")), {
    ...expected,
    fixed: ["brief"],
  });

  await runHere(p, "garbage");
  await assert.rejects(diffPaths(p, first, ".claude/loops/weekly"), /the run failed/);
  define(p, { run: "true" });
  await runHere(p);
  assert.deepEqual(codes((await diffPaths(p, first, ".claude/loops/weekly")).warnings), ["different-scopes"]);
});
