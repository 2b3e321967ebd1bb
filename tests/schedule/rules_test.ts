import assert from "node:assert/strict";
import { judge } from "../../lib/rule.ts";
import * as rules from "../../lib/schedule/rules.ts";

const project = { kind: "project" };

/** For each group of rules: what breaks none, then one change for each finding, with its next command. */
const GROUPS = [
  [rules.PINNING_RULES, { name: "my audit", commands: ["a"], pinned: ["a"] }, [
    ["command-not-pinned", { commands: ["a", "b"] }, "lc schedule run 'my audit'"],
  ]],
  [rules.SLOT_RULES, { hours: [9], days: [28, 31], zone: "Europe/Berlin", clocksChange: true }, [
    ["time-in-clock-change", { hours: [2] }],
    ["day-not-in-every-month", { days: [29] }],
  ]],
  [rules.TRIGGER_RULES, { name: "weekly", via: "cron", isInPlace: true }, [
    ["trigger-missing", { isInPlace: false }, "lc schedule register weekly"],
    ["trigger-missing", { isInPlace: false, via: undefined }, "lc schedule register weekly"],
    ["trigger-missing", { isInPlace: false, via: "none" }, "lc schedule daemon"],
  ]],
  [rules.STREAM_RULES, { findingsOnStdout: 1, placesOnStderr: true, errorsOnStderr: [] }, [
    ["findings-on-stderr", { findingsOnStdout: 0 }],
    ["findings-on-stderr", { errorsOnStderr: ["error: cannot read b.py"] }],
  ]],
  [rules.NOTIFICATION_RULES, { name: "weekly", exit: 0, timedOut: false, output: "" }, [
    ["notify-failed", { exit: 3 }, "lc schedule report weekly"],
  ]],
  [rules.COMPARISON_RULES, { scopes: [project, project], missing: [], retried: [], checkouts: { isSure: true } }, [
    ["different-scopes", { scopes: [project, { kind: "capsules" }] }],
    ["analysis-missing", { missing: ["secrets"] }],
    ["passed-on-retry", { retried: ["TestA"] }],
    ["checkout-guessed", { checkouts: { from: "/a/", to: "", isSure: false } }],
  ]],
];

for (const [group, sound, faults] of GROUPS) {
  for (const [code, change, next] of faults) {
    Deno.test(`${code} alone is found for ${JSON.stringify(change)}`, () => {
      assert.deepEqual(judge(group, sound), []);
      const findings = judge(group, { ...sound, ...change });
      assert.deepEqual(findings.map(({ code, next }) => [code, next]), [[code, next]]);
      assert.ok(findings[0].hint.endsWith(next ?? ""));
    });
  }
}

Deno.test("every schedule rule has a case here", () => {
  const tripped = new Set(GROUPS.flatMap(([, , faults]) => faults.map(([code]) => code)));
  assert.deepEqual([...tripped].sort(), rules.SCHEDULE_RULES.map(({ code }) => code));
});
