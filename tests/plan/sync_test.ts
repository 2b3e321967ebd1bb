import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { findRequirements } from "../../extract/find_requirements.ts";
import { tickLines } from "../../lib/steps/sync.ts";
import { codesWithIds } from "../support/findings.ts";
import { projectTest } from "../support/project.ts";
import { boxes, deliver, start } from "./support.ts";

const FORMS = [
  ["- [ ] Pack a[ ] é 📦", "- [x] Pack a[ ] é 📦"],
  ["> 1. [-] Pack", "> 1. [x] Pack"],
  ["* [ ]* 2.1 Pack", "* [x]* 2.1 Pack"],
  ["- \\[ \\] Pack", "- \\[x\\] Pack"],
  ["- [] Pack", "- [x] Pack"],
  ["### [ ] Pack", "### [x] Pack"],
  ["- **T1** [ ] Pack", "- **T1** [x] Pack"],
  ["- ☐ Pack", "- ☑ Pack"],
  ["| Task | Done |\n|---|---|\n| Pack [it](a.md) | [ ] |", "| Task | Done |\n|---|---|\n| Pack [it](a.md) | [x] |"],
];
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
];

Deno.test("a tick changes its box and no other byte, in every form, encoding and line end", () => {
  for (const [open, ticked] of FORMS) {
    for (const end of ["\n", "\r\n", "\r"]) {
      const [before, after] = [open, ticked].map((form) =>
        `# Plan \r\n\n${form}\n\n- [ ] Ship`.replace(/(?<!\r)\n/g, end)
      );
      const [{ src }] = findRequirements(before, "a").rows;
      assert.ok(findRequirements(after, "a").rows[0].doc_says_done, ticked);
      for (const encode of ENCODINGS) {
        assert.deepEqual(tickLines(encode(before), [Number(src.slice(2))]), encode(after));
      }
    }
  }
  assert.equal(String(tickLines(Buffer.from("- [X] Pack\n- [ ] Ship"), [2])), "- [X] Pack\n- [X] Ship");
});

projectTest("sync finds boxes that moved, tells twins apart, and refuses other words", async (p) => {
  await start(p, boxes("T1 Test it", "T2 Test it", "T3 Ship it", "T4 Bill"), "--allow-blocked", "1");
  for (const id of ["T2", "T3"]) await deliver(p, id);
  p.write("PLAN.md", boxes("T4 Bill", "T1 Test it", "T2 Test it", "T3 Ship it by air"));
  assert.match((await p.lc("sync", { exits: 1 })).stderr, /Cannot tick T3: its words have changed.*PLAN.md:6/);
  assert.equal(
    p.read("PLAN.md"),
    boxes("T4 Bill", "T1 Test it", "T2 Test it", "T3 Ship it by air").replace("[ ] T2", "[x] T2"),
  );
  p.replace("PLAN.md", "- [x] T2 Test it\n- [ ] T3 Ship it by air", "- [ ] T3 Ship it");
  assert.deepEqual((await p.json("sync", { exits: 1 })).refused.map(({ id }) => id), ["T2"]);
  assert.match(p.read("PLAN.md"), /\[ \] T1 Test it\n- \[x\] T3/);
});

projectTest("a true tick leaves a passed gate passed, and a false one is named", async (p) => {
  p.env.LOOP_SESSION = "one";
  await start(p, boxes("T1 Pack", "T2 Ship"), "--allow-blocked", "1");
  await deliver(p, "T1");
  await p.lc("block", "T2", "--reason", "No van");
  await p.lc("gate");
  const stop = async () =>
    (await p.lc("hook", "stop", { stdin: JSON.stringify({ session_id: "one", cwd: p.root }) })).stdout;
  p.write(".PLAN.md.4711.tmp", "what a killed sync left");
  await p.lc("sync");
  assert.doesNotMatch(await stop(), /block/);
  p.replace("PLAN.md", "[ ] T2", "[x] T2");
  assert.match(await stop(), /block/);
  assert.deepEqual(codesWithIds((await p.json("gate")).warnings), ["false-tick T2"]);
});

projectTest("a tick is no proof", async (p) => {
  await start(p, "| Task | Done |\n|---|---|\n| T1: Pack | [ ] |\n");
  const [{ id }] = (await p.json("status")).remaining;
  p.replace("PLAN.md", "[ ]", "[x]");
  for (const flags of [[], ["--already", "It is ticked"]]) {
    const { stderr } = await p.lc("green", id, ...flags, "--", "grep -qF '[x]' PLAN.md", { exits: 1 });
    assert.match(stderr, /a tick is no proof/);
  }
});
