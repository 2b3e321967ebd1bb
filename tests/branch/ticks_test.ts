import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { findBoxes } from "../../lib/ticks/find_boxes.ts";
import { plansAmong } from "../../lib/ticks/plans.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";
import { addNightFare, commitWith, startBranch, testFile } from "./support.ts";

/** Each change is `[path, before, after]`. */
function tickedBy(...changes) {
  const files = changes.map(([path, before, after]) => ({ path, before, after }));
  return findBoxes(plansAmong(files, files.map(({ path }) => path))).ticked;
}

const idsTickedBy = (...changes) => tickedBy(...changes).map(({ id }) => id);

Deno.test("the boxes of Spec Kit, Kiro, OpenSpec and a plain list are ticks, also where they arrive ticked", () => {
  const plans = {
    "specs/001-email-templates/tasks.md": ["- [X] T001 [P] [US1] Add `a` in a.py\n- [ ] T002 Add `b`\n", "T001"],
    ".kiro/specs/fares/tasks.md": [
      "- [ ] 2. Fares\n- [x] 2.1 Add the table\n  - Create rates.py\n  - _Requirements: 1.1_\n",
      "2.1",
    ],
    "openspec/changes/add-fares/tasks.md": [
      "\ufeff## 1. Build\r\n\r\n- [x] 1.1 Add the table\r\n- [ ] 1.2 Print it\r\n",
      "1.1",
    ],
  };
  for (const [path, [text, id]] of Object.entries(plans)) assert.deepEqual(idsTickedBy([path, undefined, text]), [id]);
  const [kiro] = tickedBy(["tasks.md", undefined, plans[".kiro/specs/fares/tasks.md"][0]]);
  assert.deepEqual(kiro.statements, ["Add the table", "Create rates.py"]);
  const [plain] = tickedBy(["TODO.md", "* [ ] Wash\n* [x] Dry\n", "* [x] Dry\n* [x] Wash\n"]);
  assert.deepEqual([plain.claim, plain.src], ["Wash", "TODO.md:2"]);
});

Deno.test("templates, examples, skills, moved plans and reworded boxes tick nothing", () => {
  const done = "- [x] T1 Add the night fare to the old table\n";
  const forms = [".github/pull_request_template.md", ".github/ISSUE_TEMPLATE/bug.md", ".specify/templates/tasks.md"];
  for (const path of [...forms, "docs/plan-template.md", "tests/fixtures/a.md", ".claude/commands/go.md"]) {
    assert.deepEqual(idsTickedBy([path, undefined, done]), [], path);
  }
  assert.deepEqual(idsTickedBy(["README.md", "", `Write:\n\n\`\`\`md\n${done}\`\`\`\n`]), []);
  const moved = [["changes/a/tasks.md", `${done}- [ ] T2 Print it\n`, ""], [
    "archive/a/tasks.md",
    undefined,
    `${done}- [x] T2 Print it\n`,
  ]];
  assert.deepEqual(idsTickedBy(...moved), ["T2"]);
  assert.deepEqual(idsTickedBy(["tasks.md", done, "- [x] T1 Add the night fare to the table (see #4)\n"]), []);
  assert.deepEqual(idsTickedBy(["tasks.md", done, "- [x] T1 Print receipts\n"]), ["T1"]);
  assert.deepEqual(idsTickedBy(["tasks.md", "- [x] T1 Add `fare` to a.py\n", "- [x] T1 Add `refund` to a.py\n"]), [
    "T1",
  ]);
});

const STUBS = ["refund", "print_receipt"].map((name) => `def ${name}(ticket):\n    raise NotImplementedError\n`).join(
  "",
);
const statesOf = ({ ticks }) => Object.fromEntries(ticks.map(({ id, state }) => [id, state]));
const about = (findings) => findings.map(({ code, id }) => `${code} ${id}`);

projectTest("each tick gets the state that was seen, and a stub that is left fails the gate", async (p) => {
  await startBranch(p, { "tickets.py": STUBS, "zones.py": "ZONES = 3\n" });
  addNightFare(p);
  p.append("fares.py", "\n\ndef child_fare(stops):\n    return fare(stops) // 2\n");
  p.write("test_child.py", testFile({ t7_rounds_down: ["fares.night_fare(0)", 4] }));
  p.write("specs/spec.md", "There is a `season_ticket`.\n");
  const boxes = {
    T1: ["Add `night_fare` to src/fares.py", "shown"],
    T2: ["Add `child_fare` to fares.py", "present"],
    T3: ["Implement `refund` in tickets.py", "missing"],
    T4: ["Add `season_ticket`", "missing"],
    T5: ["Talk to the drivers", "unchecked"],
    T6: ["Count a fourth zone in zones.py", "missing"],
    T7: ["Round down", "shown"],
    T8: ["Verify the 250 stops in zones.py", "present"],
    T9: ["Add `ZONES` to zones.py", "present"],
    T10: ["Print a receipt", "missing"],
    T11: ["Tell drivers and clerks when to refund, and who may print a receipt", "unchecked"],
    T12: ["Note it in NEWS.md or README.md _for the release_", "present"],
    T13: ["Add `Timetable` to README.md", "present"],
  };
  p.append("README.md", "## Timetable\n");
  p.write("specs/tasks.md", Object.entries(boxes).map(([id, [claim]]) => `- [x] ${id} ${claim}\n`).join(""));
  const result = await p.json("gate", { exits: 1 });
  assert.deepEqual(statesOf(result), Object.fromEntries(Object.entries(boxes).map(([id, [, state]]) => [id, state])));
  assert.deepEqual(about(result.findings), ["placeholder T3"]);
  assert.deepEqual(about(result.warnings).filter((each) => each.startsWith("claim")), [
    "claim-unmatched T4",
    "claim-unmatched T6",
  ]);
  assert.match(result.exitLine, /0 of 1 item.* 13 ticks \(2 shown, 5 present, 4 missing, 2 unchecked\)/);
});

projectTest("of several boxes that name only one file, a test shows the one that it is about", async (p) => {
  await startBranch(p);
  addNightFare(p);
  p.write("tasks.md", "- [x] T1 Charge double at night in fares.py\n- [x] T2 Refund a fare in fares.py\n");
  assert.deepEqual(statesOf(await p.json("gate")), { T1: "shown", T2: "present" });
});

projectTest("a branch that only ticks a box is checked too, and a trailer answers for one box", async (p) => {
  const plan = (mark) => `- [${mark}] T1 Add \`fare\` to fares.py\n- [${mark}] T2 Add \`refund\` to refunds.py\n`;
  await startBranch(p, { "PLAN.md": plan(" ") });
  p.write("PLAN.md", plan("x"));
  const result = await p.json("gate", "--deny", "warnings", { exits: 1 });
  assert.deepEqual(statesOf(result), { T1: "present", T2: "missing" });
  assert.equal(result.findings[0].location, "PLAN.md:2");
  const [trailer] = /Lc-Waive: [^`]+/.exec(result.findings[0].hint);
  await commitWith(p, `Tick\n\n${trailer.replace("<why>", "it is in another repository")}`);
  await p.lc("gate", "--deny", "warnings");
});

Deno.test("whatever plan is shuffled and moved, the ticks are just the boxes that were open", async () => {
  const box = fc.record({ was: fc.boolean(), now: fc.boolean(), place: fc.nat() });
  await fc.assert(
    fc.property(fc.array(box, { maxLength: 8 }), (drawn) => {
      const boxes = drawn.map((each, at) => ({ ...each, id: `T${at + 1}` }));
      const plan = (list, state) =>
        list.map((each) => `- [${each[state] ? "x" : " "}] ${each.id} Add part ${each.id}\n`).join("");
      const moved = plan(boxes.toSorted((a, b) => a.place - b.place), "now");
      const expected = boxes.filter(({ was, now }) => now && !was).map(({ id }) => id);
      assert.deepEqual(
        idsTickedBy(["a/tasks.md", plan(boxes, "was"), ""], ["b/tasks.md", undefined, moved]).sort(),
        expected,
      );
    }),
    fuzzing(30),
  );
});
