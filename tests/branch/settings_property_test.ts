import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { InputError } from "../../lib/errors.ts";
import { parseSettings } from "../../lib/settings/settings.ts";
import { decodeText, encodeText } from "../../lib/system/files.ts";
import { damaged, fuzzing } from "../support/fuzzing.ts";

const text = fc.string({ unit: fc.constantFrom(...'a é"\\,}', "📦", "//", "/*", "*/") }).map((middle) => `a${middle}z`);
const list = fc.array(text, { maxLength: 3 });
const settings = fc.record(
  { suite: text, setup: text, timeout: fc.integer({ min: 1 }), checks: list, carry: list, deny: list, warn: list },
  { requiredKeys: [] },
).map((chosen) => ({ ...chosen }));
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");

/** A setting a line, from the second line on, as someone would type them. */
const typed = (chosen, end, remark = "") =>
  ["{", ...Object.entries(chosen).map(([key, value]) => `  "${key}": ${JSON.stringify(value)},${remark}`), "}"].join(
    end,
  );

Deno.test("settings are read back as they were typed, with any comments, line ends and encoding", () =>
  fc.assert(
    fc.property(
      settings,
      lineEnd,
      fc.constantFrom("", ' // "suite": "x",', ' /* "deny": [], */'),
      fc.constantFrom(["", "utf-8"], ["\ufeff", "utf-8"], ["\ufeff", "utf-16le"], ["\ufeff", "utf-16be"]),
      (chosen, end, remark, [mark, encoding]) => {
        const saved = encodeText(mark + typed(chosen, end, remark), encoding);
        assert.deepEqual(parseSettings(decodeText(saved, "lc.jsonc"), {}), chosen);
      },
    ),
    fuzzing(),
  ));

Deno.test("a setting of the wrong kind, or with an unknown key, is refused with its own line", () => {
  const key = fc.constantFrom("suite", "timeout", "deny", "results", "Suite", "constructor", "__proto__");
  const wrong = fc.constantFrom(null, true, " ", 0, 1.5, [7], [""], { suite: "x" });
  return fc.assert(
    fc.property(settings, key, wrong, lineEnd, (chosen, key, wrong, end) => {
      const slipped = { ...chosen, [key]: wrong };
      const line = Object.keys(slipped).indexOf(key) + 2;
      assert.throws(() => parseSettings(typed(slipped, end), {}), { message: new RegExp(`^lc\\.jsonc:${line}: `) });
    }),
    fuzzing(),
  );
});

Deno.test("damaged settings are refused with a line that they have, or read as settings that can be saved again", () => {
  const fillers = fc.constantFrom(...'{}[]":,\\\n\0', "", "//", "/*", "null", "1e999", '"format": 7,');
  return fc.assert(
    fc.property(settings.chain((chosen) => damaged(typed(chosen, "\n"), fillers)), (saved) => {
      let read;
      try {
        read = parseSettings(saved, {});
      } catch (error) {
        const line = error instanceof InputError && /^lc\.jsonc:(\d+): \S/.exec(error.message)?.[1];
        return assert.ok(line >= 1 && line <= saved.split("\n").length, error);
      }
      assert.deepEqual(parseSettings(JSON.stringify(read), {}), read);
    }),
    fuzzing(200),
  );
});
