import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { FORMATS } from "../../lib/schedule/choices.ts";
import { compare } from "../../lib/schedule/compare.ts";
import { readAs } from "../../lib/schedule/diff/input.ts";
import { tidy } from "../../lib/schedule/tidy.ts";
import { localTime, nextSlot, parseTiming } from "../../lib/schedule/timing.ts";
import { isOpenFinding, track } from "../../lib/schedule/track.ts";
import { damaged, fuzzing, resultOrInputError } from "../support/fuzzing.ts";
import { FIXTURES } from "../support/project.ts";

const SAMPLES = [
  ...["eslint.txt", "eslint.sarif", "eslint_junit.xml", "tsc_pretty.txt", "gcc.txt", "../scanned/security.txt"].map((
    name,
  ) => Deno.readTextFileSync(`${FIXTURES}/schedule/output/${name}`)),
  '{"id":1,"message":"m","path":"file:///%zz","line":2}\n',
  '<testsuite name="s"><testcase name="t" line="1"><failure message="&#0;&x;"/></testcase></testsuite>',
  '{"passed":false,"findings":[{"code":"c","message":"m","location":"a:1"}],"items":[]}',
];

const damagedReport = fc.constantFrom(...SAMPLES)
  .chain((text) => damaged(text, fc.string({ unit: "binary", maxLength: 4 }), { edits: 1, longest: 20 }));

Deno.test("no report ends in anything but findings or an InputError", () =>
  fc.assert(
    fc.asyncProperty(fc.oneof(damagedReport, fc.json(), fc.string({ unit: "binary" })), async (text) => {
      for (const kind of [...FORMATS, "verdicts", "printed run"]) {
        await resultOrInputError(async () =>
          track([], tidy(await readAs(kind, text, "x", "/project"), "/project"), { run: 1 })
        );
      }
    }),
    fuzzing(300),
  ));

Deno.test("no schedule ends in anything but a timing or an InputError", () => {
  const field = fc.oneof(
    fc.constant("*"),
    fc.stringMatching(/^[0-9*,/-]{1,4}$/),
    fc.constantFrom("1", "mon", "feb", "L"),
  );
  const when = fc.oneof(
    fc.array(field, { minLength: 5, maxLength: 5 }).map((all) => all.join(" ")),
    fc.string(),
  );
  return fc.assert(
    fc.asyncProperty(
      when,
      (when) => resultOrInputError(() => parseTiming({ when, zone: "UTC" }, new Date(0))),
    ),
    fuzzing(),
  );
});

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const sightings = fc.array(fc.record({
  message: fc.constantFrom("a", "b", "c"),
  path: maybe("x.py", "y.py"),
  line: fc.integer({ min: 1, max: 50 }),
  rule: maybe("R"),
  key: maybe("K1", "K2", "K1-2"),
  lineHash: maybe("h1", "h2"),
  quote: maybe("a b c", "a b d"),
  category: maybe("C"),
  fingerprints: maybe({ 1: "f" }, { 1: "g", 2: "h" }),
}));
const scanOf = (all) => tidy({ sightings: all }, "/project");

Deno.test("every finding is accounted for once, under an id of its own", () =>
  fc.assert(
    fc.property(fc.array(sightings, { maxLength: 6 }), (scans) => {
      let earlier = [];
      for (const [run, scan] of scans.entries()) {
        const findings = track(earlier, scanOf(scan), { run });
        const inState = (state) => findings.filter((finding) => finding.state === state).length;
        assert.equal(findings.filter(isOpenFinding).length, scan.length);
        assert.equal(inState("persisting") + inState("fixed"), earlier.filter(isOpenFinding).length);
        assert.equal(new Set(findings.map(({ id }) => id)).size, findings.length);
        earlier = findings;
      }
    }),
    fuzzing(),
  ));

Deno.test("shifting lines and changing the order changes nothing", () =>
  fc.assert(
    fc.property(sightings, fc.nat(500), (scan, shift) => {
      const moved = scan.map((one) => ({ ...one, line: one.line + shift })).reverse();
      const findings = track(track(undefined, scanOf(scan), { run: 1 }), scanOf(moved), { run: 2 });
      assert.deepEqual(findings.map(({ state }) => state), scan.map(() => "persisting"));
    }),
    fuzzing(),
  ));

Deno.test("the same report from another checkout changes nothing", () => {
  const folder = fc.constantFrom("/ci/a/", "/ci/a/pr/", "/home/b c/", "C:/work/", "/project/");
  const from = (top, all) =>
    scanOf(
      all.map(({ path = "z.py", ...one }) => ({
        ...one,
        path: `${top}src/${path}`,
        message: `${one.message} in ${top}src/${path}`,
      })),
    );
  return fc.assert(
    fc.property(sightings, folder, folder, (scan, one, other) => {
      const baseline = { findings: track(undefined, from(one, scan), { run: 1 }) };
      const { findings } = compare(baseline, from(other, scan), { run: 2, root: "/project" });
      assert.deepEqual(findings.map(({ state }) => state), scan.map(() => "persisting"));
    }),
    fuzzing(),
  );
});

Deno.test("ticks around a clock change run a daily schedule once on each day", () => {
  const change = fc.constantFrom(
    ["Europe/Berlin", "2027-03-26"],
    ["Europe/Berlin", "2027-10-29"],
    ["America/New_York", "2027-03-12"],
    ["America/New_York", "2027-11-05"],
    ["America/Santiago", "2027-09-03"],
    ["Australia/Lord_Howe", "2027-04-01"],
  );
  return fc.assert(
    fc.property(change, fc.nat(4), fc.nat(59), fc.nat(100), ([zone, day], hour, minute, late) => {
      const timing = { cron: `${minute} ${hour} * * *`, zone };
      const days = [];
      for (let due = nextSlot(timing, new Date(day)); days.length < 5;) {
        days.push(Date.parse(localTime(due, zone).split(" ")[1]) / 86_400_000);
        due = nextSlot(timing, new Date(due.getTime() + late * 60_000));
      }
      assert.deepEqual(days.map((one) => one - days[0]), [0, 1, 2, 3, 4]);
    }),
    fuzzing(),
  );
});
