import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { findRequirements } from "../../extract/find_requirements.ts";
import { assignIds } from "../../extract/ids.ts";
import { parseMarkdown } from "../../extract/markdown/parse_markdown.ts";
import { taskOrderOf } from "../../lib/tasks/dependencies.ts";
import { looksManual } from "../../lib/tasks/looks_manual.ts";
import { needsOf } from "../../lib/tasks/order.ts";
import { codesWithIds } from "../support/findings.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";
import { boxes, deliver, freeze, JOB, layOut, start } from "./support.ts";

/** As `T3<T1,T2`, for each task that needs any. */
function needsIn(markdown) {
  const { rows } = findRequirements(markdown, "PLAN.md");
  assignIds(rows);
  const tasks = rows.filter(({ kind }) => kind === "task")
    .map((row) => ({ ...row, location: row.src, line: Number(row.src.split(":")[1]) }));
  const needs = needsOf(tasks, taskOrderOf(tasks, parseMarkdown(markdown)).links);
  return [...needs].filter(([, ids]) => ids.length > 0).map(([id, ids]) => `${id}<${ids.sort()}`).join(" ");
}

const third = (words) => boxes("T001 Pack", "T002 Weigh", `T003 Ship ${words}`);
const after = (text) => `${third("it")}\n## Dependencies\n\n${text}\n`;
const numbered = (text) => `- [ ] 1.1 Pack\n- [ ] 1.2 Weigh\n- [ ] 2.1 Ship\n${text}\n`;
const phases = (second, text = "") =>
  `## Phase 1: Setup\n\n- [ ] T1 Pack\n\n## Phase 2: ${second}\n\n- [ ] T2 [US1] Weigh\n\n## Phase 3\n\n${text}\n\n- [ ] T3 Ship\n`;

const READINGS = [
  [third("(depends on T001, T002)"), "T003<T001,T002"],
  [third("(Depends on T001 (the box) and t2)"), "T003<T001,T002"],
  [third("— **Blocked by:** `T001`–`T003`"), "T003<T001,T002"],
  [third("after T002"), "T003<T002"],
  [third("(does not depend on T001)"), ""],
  [third("like T001 (T002 depends on T001)"), ""],
  [third("(depends on FR-1)"), ""],
  [after("- T001 blocks T002, T003"), "T002<T001 T003<T001"],
  [after("- Packing (T001-T002) before shipping (T003)"), "T003<T001,T002"],
  [after("- T003 (the van) depends on T001, and runs in parallel with T002"), "T003<T001"],
  [after("- T002 is independent and need not wait; T003 does not depend on T001"), ""],
  [after("```\nT001 → T002 → T003\n```"), "T002<T001 T003<T002"],
  [after("| Task | Depends on |\n|---|---|\n| T002 | T001 |\n| T003 | None |"), "T002<T001"],
  [numbered("  - _Depends: 1.2_\n  - _Requirements: 1.1_"), "2.1<1.2"],
  [numbered("  - Requires 1.2 GB, and depends on 2 services"), ""],
  [numbered("  - Needs tasks 1.1 and 1.2"), "2.1<1.1,1.2"],
  [numbered('\n```json\n{"waves": [{"tasks": ["2.1"]}, {"tasks": ["1.1", "1.2"]}]}\n```'), "1.1<2.1 1.2<2.1"],
  ["- [ ] 1. Pack\n- [ ] 1.1 Fold\n- [ ] 2. Ship\n  - [ ] T7 Drive\n", "1<1.1 2<T7"],
  [phases("Foundational (Blocking Prerequisites)"), "T2<T1 T3<T2"],
  [phases("Scales", "**Depends on**: Phase 1"), "T3<T1"],
  [phases("Scales", "Phase 3 depends on US1."), "T3<T2"],
  [third("(all else depends on T003)"), ""],
  // A reading gives way to what is stated.
  [boxes("T1 Test it; passes after T2", "T2 Build it (depends on T1)"), "T2<T1"],
];

Deno.test("dependencies are read as plans write them", () => {
  for (const [markdown, expected] of READINGS) {
    for (const end of ["\n", "\r\n"]) assert.equal(needsIn(markdown.replaceAll("\n", end)), expected, markdown);
  }
  assert.throws(
    () => needsIn(after("- T001 blocks T003\n- T003 blocks T001")),
    /PLAN.md:3: .* T001 needs T003 needs T001/,
  );
});

Deno.test("a plan that ties every task to all before it is refused at the limit", () => {
  const tasks = Array.from({ length: 1500 }, (_, at) => ({ id: `T${at}`, claim: `Pack (depends on T0-T${at})` }));
  assert.throws(() => taskOrderOf(tasks), /more than 1000000 pairs/);
});

Deno.test("whatever the links, every stated one is kept and some item is always ready", async () => {
  const link = fc.tuple(fc.nat(7), fc.nat(7), fc.boolean());
  await fc.assert(
    fc.property(fc.array(link, { maxLength: 20 }), (pairs) => {
      // Stated links point one way here, so that they form no cycle.
      const links = pairs.map(([a, b, stated]) => ({ earlier: [`${a}`], later: [`${b}`], stated: stated && a > b }));
      const needs = needsOf([..."01234567"].map((id) => ({ id, location: id })), links);
      for (const { earlier, later, stated } of links) assert.ok(!stated || needs.get(later[0]).includes(earlier[0]));
      while (needs.size > 0) {
        assert.ok(needs.delete([...needs].find(([, ids]) => !ids.some((id) => needs.has(id)))?.[0]));
      }
    }),
    fuzzing(100),
  );
});

Deno.test("work that only runs, looks or ships looks manual", () => {
  const manual = [
    "[P] Run the linter",
    "**Checkpoint** - Ensure all tests pass",
    "Manually try it",
    "Commit",
    "Open a PR",
    "Create `src/box.ts`",
  ];
  const work = [
    "Add a run command",
    "Review and update the docs",
    "Ensure that totals round down",
    "Validate the input",
    "Create box.py with a packer",
  ];
  assert.deepEqual([...manual, ...work].filter(looksManual), manual);
});

projectTest("only what is ready is offered, and a blocked need is passed on", async (p) => {
  await start(p, `${boxes("T1 Ship (depends on T3)", "T2 Bill (depends on T1)", "T3 Pack")}  - Use the small box\n`);
  assert.match((await p.lc("status")).stdout, /T1 .*\[waits for T3\][^]*next: lc red T3/);
  assert.match((await p.lc("next", "--as", "a")).stdout, /^T3: Pack.*\n {4}.*Use the small box/);
  assert.match((await p.lc("next", "--as", "b", { exits: 1 })).stderr, /T1 waits for T3/);
  await deliver(p, "T3");
  assert.equal((await p.json("next", "--as", "b")).id, "T1");
  assert.match((await p.json("block", "T1", "--reason", "No van")).next, /^lc block T2 --reason 'it needs T1/);
});

projectTest("init refuses a cycle, and points out what looks manual", async (p) => {
  await layOut(p, boxes("T1 Pack (depends on T2)", "T2 Ship (depends on T1)", "T3 Run the linter", "T4 Commit"));
  await freeze(p, { exits: 2 });
  const { stderr } = await freeze(p, "--ids", "T2..T4", "--manual", "T4", "--dry-run");
  assert.ok(!p.exists(JOB));
  assert.match(stderr, /depends on T1, which the job leaves out/);
  assert.match(stderr, /1 item looks manual[^]*T3 +Run the linter[^]*--manual T4,T3/);
});

projectTest("a test may fail until the task that needs it is finished", async (p) => {
  await start(p, boxes("T1 Write the test", "T2 Pack (depends on T1)", "T3 Ship"), "--allow-blocked", "2");
  const ahead = (id, options = {}) =>
    p.lc("green", id, "--check-only", "A test", "--", "sh tests/pack_test.sh", options);
  assert.equal((await p.json("status")).next, "lc green T1 --check-only <reason> -- <check>");
  p.write("tests/pack_test.sh", "test -f box\n");
  await ahead("T3", { exits: 1 });
  assert.match((await ahead("T1")).stdout, /still fails, which it may until T2 is finished/);
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["no-verdict T2", "no-verdict T3"]);
  for (const id of ["T2", "T3"]) await p.lc("block", id, "--reason", "No box");
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["proof-failed T1"]);
  await p.lc("red", "T2", "--", "sh tests/pack_test.sh");
  p.write("box", "");
  await p.lc("green", "T2");
  assert.match((await p.json("gate")).exitLine, /1 proven red→green.* 1 check-only/);
});

projectTest("a lease is renewed by each step, and its end is on the record", async (p) => {
  await start(p, boxes("T1 Pack"));
  const at = (time, exits = 0) => ({ env: { LOOP_NOW: `2030-01-01T${time}:00Z` }, exits });
  await p.lc("next", "--as", "a", "--lease", "soon", { exits: 2 });
  await p.lc("next", "--as", "a", "--lease", "30m", at("10:00"));
  await p.lc("red", "T1", "--", "test -f README", at("10:20", 1));
  await p.lc("next", "--as", "b", at("10:45", 1));
  assert.equal((await p.json("status", at("10:51"))).remaining[0].holder, undefined);
  await p.lc("next", "--as", "b", at("10:51"));
  await p.lc("block", "T1", "--reason", "Back again", "--as", "a", at("10:52", 1));
  await p.lc("next", "--as", "c", at("23:00", 1));
  await deliver(p, "T1");
  assert.deepEqual((await p.json("gate")).board.forcedReleases, [
    { item: "T1", role: "a", reason: "the lease ran out at 2030-01-01T10:50:00.000Z" },
  ]);
});
