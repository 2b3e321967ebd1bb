import assert from "node:assert/strict";
import { tidy } from "../../lib/schedule/tidy.ts";
import { track } from "../../lib/schedule/track.ts";

/** The findings after each scan in turn. */
function follow(scans, options = {}) {
  return scans.reduce(
    (earlier, sightings, at) => track(earlier, tidy({ sightings }, "/project"), { run: at + 1, ...options }),
    undefined,
  );
}

const states = (...scans) => follow(scans).map(({ state }) => state);
const at = (line, more = {}) => ({ path: "a.py", line, message: "bare except", ...more });
const REPLACED = ["new", "fixed"];

Deno.test("a finding keeps its id when its line moves, and when its message names a line that moved", () => {
  const [before] = follow([[at(3, { message: "redefines x from line 1 (a.py:1:4)" })]]);
  const [after] = track([before], { sightings: [at(9, { message: "redefines x from line 7 (a.py:7:4)" })] }, {
    run: 2,
  });
  assert.deepEqual([after.id, after.state, after.age], [before.id, "persisting", 2]);
});

Deno.test("other numbers in a message tell findings apart", () => {
  assert.deepEqual(
    states([at(1, { message: "invoice 1001 differs" })], [at(1, { message: "invoice 1002 differs" })]),
    REPLACED,
  );
});

Deno.test("among identical findings, the one that was added or removed is told by its text, or else its line", () => {
  const changed = (...scans) =>
    follow(scans).filter(({ state }) => state !== "persisting").map(({ state, line }) => [state, line]);
  assert.deepEqual(changed([at(10), at(50)], [at(1), at(11), at(51)]), [["new", 1]]);
  assert.deepEqual(changed([at(10), at(30), at(50)], [at(10), at(49)]), [["fixed", 30]]);
  assert.deepEqual(
    changed([at(1, { lineHash: "x" })], [at(1, { lineHash: "y" }), at(90, { lineHash: "x" })]),
    [["new", 1]],
  );
});

Deno.test("a message may change where its rule has one finding on an unchanged line", () => {
  const says = (message, rule = "complexity") => at(1, { message, rule, lineHash: "x" });
  assert.deepEqual(states([says("is 12")], [says("is 13")]), ["persisting"]);
  assert.deepEqual(states([says("a", "")], [says("b", "")]), REPLACED);
  assert.deepEqual(states([says("a"), says("b")], [says("a"), says("c")]), ["persisting", ...REPLACED]);
});

Deno.test("a scanner's id decides alone, unless several findings share it", () => {
  assert.deepEqual(states([at(1, { key: "A" })], [{ key: "A", message: "reworded" }]), ["persisting"]);
  assert.deepEqual(states([at(1, { key: "A" })], [at(1, { key: "B" })]), REPLACED);
  assert.deepEqual(
    states([at(1, { key: "A" })], [at(1, { key: "A", message: "other" }), at(2, { key: "A" })]),
    ["new", "persisting"],
  );
});

Deno.test("a fingerprint pairs at the highest version that both have, unless several findings share it", () => {
  const printed = (message, fingerprints) => ({ message, fingerprints });
  assert.deepEqual(states([printed("a", { 1: "f" })], [printed("b", { 1: "f", 2: "g" })]), ["persisting"]);
  const shared = (message) => printed(message, { 0: "requires login" });
  assert.deepEqual(states([shared("a"), shared("b")], [shared("a"), shared("c")]), [
    "persisting",
    ...REPLACED,
  ]);
});

Deno.test("a finding moves to another file only when its own file is gone", () => {
  const scans = [[at(1, { lineHash: "x" })], [at(1, { lineHash: "x", path: "b.py" })]];
  assert.deepEqual(follow(scans, { isGone: () => true }).map(({ state }) => state), ["persisting"]);
  assert.deepEqual(follow(scans, { isGone: () => false }).map(({ state }) => state), REPLACED);
});

Deno.test("a finding is flaky from its third flip in ten runs, and no longer once it settles", () => {
  const [on, off] = [[at(1)], []];
  const flaky = (...scans) => follow(scans)[0].flaky;
  assert.equal(flaky(on, off, on), undefined);
  assert.equal(flaky(on, off, on, off, on), true);
  assert.equal(flaky(on, off, on, off, ...Array(10).fill(on)), undefined);
});

Deno.test("a fixed finding is forgotten after a hundred runs", () => {
  assert.deepEqual(states([at(1)], ...Array(100).fill([]), [at(1)]), ["regressed"]);
  assert.deepEqual(states([at(1)], ...Array(102).fill([]), [at(1)]), ["new"]);
});
