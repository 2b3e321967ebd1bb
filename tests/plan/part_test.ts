import assert from "node:assert/strict";
import { chosenRows, readChoice } from "../../lib/tasks/part.ts";
import { codesWithIds } from "../support/findings.ts";
import { jsonl, projectTest } from "../support/project.ts";
import { boxes, deliver, JOB, layOut, remaining, start, SUITE } from "./support.ts";

const ROWS = [
  ["1", "Plan > Phase 1: Setup"],
  ["2", "Plan > Phase 1: Setup"],
  ["2.1", "Plan > Phase 1: Setup > Tests"],
  ["3.1", "Plan > Phase 1.5: `Ship`"],
  ["T9", "Plan > Phase 10 > Tests"],
].map(([id, section]) => ({ id, section }));
const chosen = (sections, ids) => chosenRows(readChoice(sections, ids, ROWS), ROWS).map(({ id }) => id).join(" ");

Deno.test("a heading is chosen by its words, and an id brings its sub-tasks", () => {
  assert.equal(chosen(["## phase 1"], []), "1 2 2.1");
  assert.equal(chosen(["tests"], []), "2.1 T9");
  assert.equal(chosen(["Phase 10 > Tests"], []), "T9");
  assert.equal(chosen(["ship"], ["1"]), "1 3.1");
  assert.equal(chosen([], ["1..2"]), "1 2 2.1");
  assert.equal(chosen([], ["3, t9"]), "3.1 T9");
  assert.throws(() => chosen(["Phase 2"], []), /no item stands under such a heading/);
  assert.throws(() => chosen([], ["T9..1"]), /no items run from/);
});

projectTest("a part says what it is a part of, and watches its own section alone", async (p) => {
  await start(
    p,
    "# Plan\n\n## Now\n\n- [ ] T1 Pack\n- [x] T2 Weigh\n\n## Later\n\n- [ ] T3 Ship\n",
    "--section",
    "now",
  );
  assert.match((await p.lc("status")).stdout, /1 of 1 item left · 1 of the 2 open in PLAN.md/);
  await deliver(p, "T1");
  p.append("PLAN.md", "- [ ] T4 Bill\n");
  assert.match((await p.json("gate")).exitLine, /1 of the 2 open in PLAN.md/);
  p.replace("PLAN.md", "## Now\n\n", "## This week\n\n- [ ] T5 Wrap\n");
  assert.deepEqual((await p.json("gate", { exits: 1 })).findings.map(({ location }) => location), ["PLAN.md:5"]);
});

projectTest("a scope by hand gets its places from its document, which stays watched", async (p) => {
  await layOut(p, boxes("T1 Pack the box", "T2 Weigh it (depends on T1)", "T3 Ship it"));
  p.write(
    "../scope.jsonl",
    jsonl([{ id: "W", claim: "Weigh it (depends on T1)" }, { id: "T1", claim: "Packing works" }]),
  );
  const init = ["init", "j", "--from", "../scope.jsonl", "--mode", "done", "--suite", SUITE, "--source"];
  await p.lc(...init, "GONE.md", { exits: 2 });
  assert.match((await p.lc(...init, "PLAN.md")).stderr, /no row .* 1 open item: T3 \(PLAN.md:5\)/);
  const places = p.rows(`${JOB}/ledger.jsonl`).map(({ src, section, needs }) => [src, section, needs]);
  assert.deepEqual(places, [["PLAN.md:4", "Plan", ["T1"]], ["PLAN.md:3", "Plan", undefined]]);
  for (const id of await remaining(p)) await deliver(p, id);
  assert.equal((await p.lc("sync")).stdout, "Ticked 2 boxes: W, T1\n");
  assert.match((await p.json("gate")).exitLine, /2 of the 3 open in PLAN.md/);
  p.append("PLAN.md", "- [ ] T4 Bill\n");
  assert.deepEqual(codesWithIds((await p.json("gate", { exits: 1 })).findings), ["source-gained"]);
});
