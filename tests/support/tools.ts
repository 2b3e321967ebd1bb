import assert from "node:assert/strict";
import { findProgram } from "../../lib/system/programs.ts";

const IN_CI = Deno.env.get("CI") === "true";

/**
 * `Deno.test`, with two more options for what a machine may lack:
 * - `needs`: programs on PATH. Without one the test is skipped and says why, except in CI, where it fails.
 * - `skip`: the reason why this machine cannot run it, where no install would help, as with a kernel feature.
 */
export function test(name, fn, { needs = [], skip, ...options } = {}) {
  const missing = [...new Set(needs)].filter((program) => !findProgram(program));
  const lack = missing.length > 0 && `no ${missing.join(", ")} on PATH`;
  if (lack && IN_CI) return Deno.test(name, () => assert.fail(`CI has to run this test, and there is ${lack}`));
  const reason = lack || skip;
  Deno.test({ name: reason ? `${name} (skipped: ${reason})` : name, ignore: Boolean(reason), ...options, fn });
}
