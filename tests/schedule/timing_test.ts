import assert from "node:assert/strict";
import { InputError } from "../../lib/errors.ts";
import { nextSlot, parseTiming, timingWarnings } from "../../lib/schedule/timing.ts";

const TODAY = new Date("2027-01-04T12:00:00Z");
const parse = (when, more) => parseTiming({ when, zone: "UTC", ...more }, TODAY);

Deno.test("an interval word becomes an explicit day and time", () => {
  assert.equal(parse("hourly", { at: ":05" }).cron, "5 * * * *");
  assert.equal(parse("Daily", { at: "7:30" }).cron, "30 7 * * *");
  assert.equal(parse("@weekly").cron, "17 9 * * 1");
  assert.equal(parse("weekly", { on: "Sunday" }).cron, "17 9 * * 0");
  assert.equal(parse("monthly", { on: "15" }).cron, "17 9 15 * *");
  assert.deepEqual(parse(" 0  9 * * MON-FRI", { zone: "europe/berlin" }), {
    cron: "0 9 * * MON-FRI",
    zone: "Europe/Berlin",
  });
});

Deno.test("a schedule that is impossible or ambiguous is refused", () => {
  const expressions = [
    "",
    "0 0 30 2 *",
    "0 9 * *",
    "0 0 9 * * *",
    "61 * * * *",
    "0 0 13 * 5",
    "0 0 L * *",
    "0 0 * * 1#2",
    "*/0 * * * *",
  ];
  for (const when of expressions) assert.throws(() => parse(when), InputError, when);
  const flags = [
    ["daily", { at: "24:00" }],
    ["daily", { at: ":30" }],
    ["daily", { on: "mon" }],
    ["weekly", { on: "t" }],
    ["monthly", { on: "32" }],
    ["0 9 * * 1", { at: "09:00" }],
    ["daily", { zone: "Mars/Olympus" }],
  ];
  for (const [when, more] of flags) assert.throws(() => parse(when, more), InputError, JSON.stringify(more));
});

Deno.test("a slot in a clock change comes once", () => {
  const next = (cron, time) => nextSlot({ cron, zone: "Europe/Berlin" }, new Date(time)).toISOString();
  assert.equal(next("30 2 * * *", "2027-03-27T12:00Z"), "2027-03-28T01:00:00.000Z");
  assert.equal(next("30 2 * * *", "2027-10-30T12:00Z"), "2027-10-31T00:30:00.000Z");
  assert.equal(next("30 2 * * *", "2027-10-31T01:10Z"), "2027-11-01T01:30:00.000Z");
  assert.equal(next("30 2,14 * * *", "2027-10-31T00:31Z"), "2027-10-31T13:30:00.000Z");
});

Deno.test("a risky time or date gets a warning", () => {
  const codes = (when, more) => timingWarnings(parse(when, more), TODAY).map(({ code }) => code);
  assert.deepEqual(codes("daily", { at: "02:30", zone: "Europe/Berlin" }), ["time-in-clock-change"]);
  assert.deepEqual(codes("daily", { at: "02:30" }), []);
  assert.deepEqual(codes("monthly", { on: "31" }), ["day-not-in-every-month"]);
});
