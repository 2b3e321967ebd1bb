import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { readCall } from "../../lib/agent/hook/payload.ts";
import { HOOK_EVENTS, HOSTS } from "../../lib/agent/hosts.ts";
import { findHook, readSettings, withHooks, withoutHooks } from "../../lib/agent/install/hook_file.ts";
import { formatDuration, parseDuration } from "../../lib/duration.ts";
import { advance } from "../../lib/agent/progress.ts";
import { fuzzing, resultOrInputError } from "../support/fuzzing.ts";

const hosts = fc.constantFrom(...Object.values(HOSTS));
const objectOf = (keys, values) => fc.dictionary(fc.constantFrom(...keys), values);

/** JSON with any space or comment between its tokens. */
function scatter(value, gaps) {
  const tokens = JSON.stringify(value).match(/"(?:\\.|[^"\\])*"|[[\]{}:,]|[^[\]{}:,"]+/g);
  return tokens.map((token, at) => token + gaps[at % gaps.length].replace("#", `note${at}`)).join("");
}

Deno.test("install then uninstall keeps every value and comment, however the file is laid out", async () => {
  const theirs = fc.array(fc.record({ command: fc.string() }), { minLength: 1, maxLength: 2 });
  const hooks = objectOf(["Stop", "stop", "SessionStart", "AfterAgent", "Other"], theirs);
  const gaps = fc.array(fc.constantFrom("", " ", "\n", "\r\n\t", " // #\n", "/* #, */"), { minLength: 1 });
  await fc.assert(
    fc.property(hosts, hooks, gaps, (host, hooks, gaps) => {
      const settings = { version: 1, model: "x", ...Object.keys(hooks).length > 0 && { hooks } };
      const before = scatter(settings, gaps);
      const installed = withHooks(before, "f", host);
      for (const event of HOOK_EVENTS) assert.ok(findHook(readSettings(installed, "f", host), host, event));
      assert.equal(withHooks(installed, "f", host), installed);
      assert.equal(withoutHooks(installed, "f", host), before);
    }),
    fuzzing(500),
  );
});

Deno.test("no settings file ends in anything but a result or an InputError", async () => {
  const own = fc.constantFrom({ command: "lc hook stop" }, { hooks: [{ command: "lc hook start" }, 1] });
  const lists = fc.oneof(fc.jsonValue(), fc.array(fc.oneof(own, fc.jsonValue())));
  const shaped = fc.record({ hooks: objectOf(["Stop", "SessionStart", "stop", "__proto__"], lists) });
  const repeatedKey = fc.tuple(shaped, shaped).map((pair) =>
    JSON.stringify(pair).slice(1, -1).replace('},{"hooks":{', ',"hooks":{')
  );
  const texts = fc.oneof(fc.string(), fc.json(), shaped.map((value) => JSON.stringify(value)), repeatedKey);
  await fc.assert(
    fc.asyncProperty(hosts, texts, async (host, text) => {
      await resultOrInputError(() => withHooks(text, "f", host));
      await resultOrInputError(() => withoutHooks(text, "f", host));
    }),
    fuzzing(500),
  );
});

Deno.test("no payload ends in anything but a call or an InputError", async () => {
  const keys = [
    "session_id",
    "sessionId",
    "conversation_id",
    "cwd",
    "workspace_roots",
    "timestamp",
    "background_tasks",
  ];
  const shaped = objectOf(keys, fc.jsonValue()).map((value) => new TextEncoder().encode(JSON.stringify(value)));
  await fc.assert(fc.property(shaped, (bytes) => typeof readCall(bytes).session === "string"), fuzzing());
  await fc.assert(
    fc.asyncProperty(fc.uint8Array(), (bytes) => resultOrInputError(() => readCall(bytes))),
    fuzzing(),
  );
});

Deno.test("durations are read as people write them, and as they are printed", async () => {
  const written = { "90": 90, "1.5h": 5400, "1h30m": 5400, "2 Hours": 7200, "45 min": 2700, "1d": 86400 };
  for (const [text, seconds] of Object.entries(written)) assert.equal(parseDuration(text), seconds, text);
  for (const text of ["", "h", "-1s", "1h30", "5ms", "1 month"]) {
    assert.equal(parseDuration(text), undefined, text);
  }
  await fc.assert(
    fc.property(fc.nat(3599), (seconds) => parseDuration(formatDuration(seconds)) === seconds),
    fuzzing(),
  );
  await fc.assert(fc.property(fc.string(), (text) => (parseDuration(text) ?? 0) >= 0), fuzzing());
});

Deno.test("no history of stages advances an item more often than there are stages", async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 40 }), (history) => {
      let [furthest, steps] = [new Map(), 0];
      for (const stage of history) {
        const next = advance(furthest, new Map([["T1", stage]]));
        [furthest, steps] = [next.furthest, steps + next.advanced.length];
      }
      return steps >= 1 && steps <= 4 && furthest.get("T1") === Math.max(...history);
    }),
    fuzzing(),
  );
});
