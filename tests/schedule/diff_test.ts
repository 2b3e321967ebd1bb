import assert from "node:assert/strict";
import { jsonl, projectTest } from "../support/project.ts";
import { changes, rerun, runNames, weekly } from "./support.ts";

const sarif = (...texts) =>
  JSON.stringify(
    { version: "2.1.0", runs: [{ results: texts.map((text) => ({ message: { text } })) }] },
    null,
    2,
  );
const junit = (body) => `<?xml version="1.0"?><testsuite>${body}</testsuite>`;
const failing = (name) => `<testcase name="${name}"><failure/></testcase>`;

function diff(p, old, current, exits) {
  p.write("old", old);
  p.write("new", current);
  return p.json("diff", "old", "new", { exits });
}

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
    assert.deepEqual(changes(await diff(p, old, current, 1)), {
      new: ["come"],
      fixed: ["gone"],
      persisting: ["kept"],
    });
  }
  assert.match((await p.lc("diff", "old", "old")).stdout, /^no change · 2 persisting\n/);
});

projectTest("a report that is empty or of another kind is clean only where that can be meant", async (p) => {
  assert.deepEqual(changes(await diff(p, "a:1: gone\n", "", 0)), { fixed: ["gone"] });
  for (const broken of ["", '{"error": "down"}', "Segmentation fault"]) {
    await diff(p, sarif("kept"), broken, 2);
  }
  await diff(p, '{"passed":true,"findings":[]}', '{"passed":false,"stale":true,"reason":"bad input"}', 2);
  await diff(p, '{"passed":true,"findings":[]}', '{"passed":false,"error":"bad input","findings":[]}', 2);
  await p.lc("diff", "old", "missing", { exits: 2 });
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
    changes(await diff(p, audit("FAIL", "FAIL", "PASS"), audit("PASS", "OPEN", "PARTIAL"), 1)),
    {
      new: ["T2: PARTIAL: c"],
      fixed: ["T0: FAIL: c"],
      persisting: ["T1: FAIL: c"],
    },
  );
});

projectTest("runs are compared by folder, by latest, as printed, and with a report", async (p) => {
  await weekly(p, "a:1: kept\na:2: gone\n");
  p.write("second.json", JSON.stringify(await rerun(p, "a:1: kept\na:2: brief\n", 1)));
  const third = await rerun(p, "a:5: kept\na:2: come\n", 1);
  p.write("third.json", JSON.stringify(third));
  const first = `.claude/loops/weekly/runs/${runNames(p)[0]}`;
  const expected = { new: ["come"], fixed: ["gone"], persisting: ["kept"] };
  const delta = await p.json("diff", first, ".claude/loops/weekly/latest", { exits: 1 });
  assert.deepEqual([changes(delta), delta.persisting[0].age, delta.new[0].id], [
    expected,
    3,
    third.new[0].id,
  ]);
  assert.deepEqual(
    changes(await p.json("diff", `${first}/run.json`, "findings.txt", { exits: 1 })),
    expected,
  );
  assert.deepEqual(changes(await p.json("diff", "second.json", "third.json", { exits: 1 })), {
    ...expected,
    fixed: ["brief"],
  });

  await rerun(p, "garbage", 2);
  assert.match((await p.lc("diff", first, ".claude/loops/weekly", { exits: 2 })).stderr, /the run failed/);
  await weekly(p, "", "--run", "true");
  assert.match((await p.lc("diff", first, ".claude/loops/weekly")).stderr, /different-scopes/);
});
