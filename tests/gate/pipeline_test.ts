import assert from "node:assert/strict";
import { deniedCodes, readWaiveFlag, waivableCodes } from "../../lib/gate/codes.ts";
import { runStages } from "../../lib/gate/pipeline.ts";
import { placesAt, Waivers, waiversByDecision } from "../../lib/waivers.ts";

const DRAFT = {
  id: "T1",
  message: "It is fitted",
  hint: "Fix it",
  location: "post.py:2",
  places: placesAt("post.py:2", "fee"),
};
const stage = (info, fields = {}) => ({ observe: () => true, rules: [{ ...info, check: () => [DRAFT] }], ...fields });
const FITTED = stage({ code: "fitted-branch", severity: "error", waivedBy: ["code", "path", "item"] });
const OPEN = stage({ code: "no-verdict", severity: "error" });
const WEAK = stage({ code: "weak", severity: "warning" });
const UNREAD = stage({ code: "unread", severity: "warning", advisory: true });

async function outcomeOf(stages, plan = {}) {
  const { findings, warnings, exceptions } = await runStages({ waivers: waiversByDecision([]), ...plan }, stages);
  return [
    ...findings.map(({ code }) => `error ${code}`),
    ...warnings.map(({ code }) => `warning ${code}`),
    ...exceptions.map(({ kind }) => kind),
  ];
}

const decided = (target, waives) => ({
  waivers: waiversByDecision([{ id: "D-1", question: "Meant?", resolution: "Yes", affects: [target], waives }]),
});

Deno.test("a waiver with a code answers that code at its item, file, line or function, and nothing else", async () => {
  for (const target of ["T1", "post.py", "./post.py", "post.py:2", "post.py::fee"]) {
    assert.deepEqual(await outcomeOf([FITTED, WEAK], decided(target, ["fitted-branch"])), ["warning weak", "waiver"]);
  }
  for (const target of ["T2", "src/post.py", "post.py:3", "post.py::zone"]) {
    assert.deepEqual(await outcomeOf([FITTED], decided(target, ["fitted-branch"])), ["error fitted-branch"]);
  }
  assert.deepEqual(await outcomeOf([WEAK], decided("T1", ["weak"])), ["waiver"]);
});

Deno.test("a decision with no code waives a file, and an item only if an earlier release stored it", async () => {
  assert.deepEqual(await outcomeOf([FITTED, WEAK], decided("post.py", [])), ["warning weak", "waiver"]);
  assert.deepEqual(await outcomeOf([FITTED], decided("T1", [])), ["error fitted-branch"]);
  assert.deepEqual(await outcomeOf([FITTED, WEAK], decided("T1", undefined)), ["warning weak", "waiver"]);
});

Deno.test("a row written by hand cannot waive what has to be fixed", async () => {
  assert.deepEqual(await outcomeOf([OPEN], decided("T1", ["no-verdict"])), ["error no-verdict"]);
});

Deno.test("--deny warnings leaves advisory ones alone, and a denied warning stops no later question", async () => {
  assert.deepEqual(await outcomeOf([WEAK, UNREAD], { deny: ["warnings"] }), ["error weak", "warning unread"]);
  assert.deepEqual(await outcomeOf([WEAK, UNREAD], { deny: ["unread"] }), ["error unread", "warning weak"]);
  assert.deepEqual((await runStages({ waivers: new Waivers(), deny: ["weak"] }, [WEAK])).errors, []);
});

Deno.test("--warn makes an error a warning and an exception, which --deny warnings does not undo", async () => {
  assert.deepEqual(await outcomeOf([FITTED], { warn: ["fitted-branch"], deny: ["warnings"] }), [
    "warning fitted-branch",
    "warned",
  ]);
});

Deno.test("after a finding that stops, only the stages that run no command go on", async () => {
  const broken = stage({ code: "seal-broken", severity: "error", stops: true });
  assert.deepEqual(await outcomeOf([broken, FITTED, { ...OPEN, always: true }]), [
    "error seal-broken",
    "error no-verdict",
  ]);
});

Deno.test("each finding that can be waived gives its own line", async () => {
  const hints = async (waivers) => {
    const { findings, warnings } = await runStages({ waivers }, [OPEN, WEAK]);
    return [...findings, ...warnings].map(({ hint }) => hint.split("`")[1]);
  };
  assert.deepEqual(await hints(waiversByDecision([])), [
    undefined,
    "lc decide --question 'Is this meant?' --resolution '<why>' --waive weak --affects T1",
  ]);
});

Deno.test("codes are read in any case and with commas, and a wrong one is named", () => {
  assert.deepEqual(deniedCodes(["Warnings, not-examined"]), ["warnings", "not-examined"]);
  assert.throws(() => deniedCodes(["warning"]), /--deny "warning": the gate has no such code/);
  assert.throws(() => waivableCodes("--warn", ["never-red"]), /--warn "never-red": that finding has to be fixed/);
  assert.deepEqual(["hollow-test:a.py::f", "a.py::test_b", "post.py:2", "c:/a.py"].map(readWaiveFlag), [
    { code: "hollow-test", target: "a.py::f" },
    { target: "a.py::test_b" },
    { target: "post.py:2" },
    { target: "c:/a.py" },
  ]);
});
