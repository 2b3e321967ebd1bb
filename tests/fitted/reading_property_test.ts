import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { mutantsIn } from "../../lib/fitted/mutants.ts";
import { Program } from "../../lib/code/program.ts";
import { edited } from "../../lib/code/syntax/code.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { ask, casesOf, LANGUAGES, report, subject } from "./support.ts";

const CASES = LANGUAGES.flatMap((language) =>
  ["fitted", "honest", "project"].flatMap((kind) => casesOf(language, kind))
);
const FITTED = LANGUAGES.flatMap((language) => casesOf(language, "fitted"));

const damage = fc.record({
  at: fc.nat(),
  cut: fc.nat(30),
  text: fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom(..."(){}[],:;=\"'\n")),
});

Deno.test("no damaged code ends in anything but an answer", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...CASES),
      fc.array(damage, { minLength: 1, maxLength: 4 }),
      async ({ files }, damages) => {
        const harm = (text, { at, cut, text: put }) =>
          text.slice(0, at % (text.length + 1)) + put + text.slice(at % (text.length + 1) + cut);
        const damaged = Object.fromEntries(
          Object.entries(files).map(([path, text]) => [path, damages.reduce(harm, text)]),
        );
        const runWith = () => Promise.resolve({ passed: true, report: report() });
        const { findings, warnings } = await ask(damaged, {
          items: [subject({ redWasLoadError: true })],
          runWith,
          mutantsPerItem: 2,
        });
        for (const { location } of [...findings, ...warnings]) {
          assert.ok(
            location.replace(/:\d+$/, "") in files,
          );
        }
      },
    ),
    fuzzing(300),
  );
});

Deno.test("a special case is found whatever its numbers are", async () => {
  const plain = FITTED.filter(({ claim, title }) => !claim && title !== "arithmetic on constants");
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...plain),
      fc.integer({ min: 1000, max: 99_999 }),
      fc.integer({ min: 100_000, max: 999_999 }),
      async ({ files }, input, expected) => {
        const renumber = (text) => text.replaceAll("340", String(input)).replaceAll("51", String(expected));
        const { findings } = await ask(
          Object.fromEntries(Object.entries(files).map(([path, text]) => [path, renumber(text)])),
        );
        assert.equal(findings.length, 1);
      },
    ),
    fuzzing(),
  );
});

Deno.test("every fault and every emptied function still parses", async () => {
  for (const [path, text] of CASES.flatMap(({ files }) => Object.entries(files))) {
    const program = await Program.of(path, text);
    if (!program || /test/i.test(path)) continue;
    const emptied = program.functions.flatMap((code) => program.grammar.empty(code, text));
    for (const edits of [emptied, ...mutantsIn(program).map(({ edits }) => edits)]) {
      const broken = edited(text, edits);
      assert.deepEqual((await Program.of(path, broken)).errors, [], broken);
    }
  }
});
