import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { buildCheck } from "../../lib/capsule/checks.ts";
import { holds } from "../../lib/capsule/judge.ts";
import { parseCapsule } from "../../lib/capsule/load.ts";
import { parsePage } from "../../lib/capsule/page.ts";
import { damaged, fuzzing, resultOrInputError } from "../support/fuzzing.ts";
import { FIXTURES } from "../support/project.ts";

const FOLDER = `${FIXTURES}/capsule/draft-replies`;
const [CAPSULE, RUNTIME] = ["capsule.jsonc", "draft-replies.md"].map((name) =>
  Deno.readTextFileSync(`${FOLDER}/${name}`)
);
const MARKS = fc.constantFrom(
  ..."\"'`\\{}[]()|*#:,;&$\n",
  "",
  "null",
  "1",
  "<!--",
  "~~",
  "<<A",
  "\\u0000",
  "```",
  "if ",
  "fi",
);

function exercise(capsule, runtime) {
  return resultOrInputError(async () => {
    const page = parsePage(runtime, "a.md");
    for (const { check, kind } of parseCapsule(capsule, `${FOLDER}/capsule.jsonc`, FOLDER).clauses) {
      const outcome = await check.judge(page);
      if (!holds(outcome)) assert.ok(outcome.explain().message);
      else {
        for (const { name, page: mutant } of await check.mutants(page)) {
          // A pin that holds can always be broken; a regex may be one that nothing trips.
          const stillHolds = mutant && holds(await check.judge(mutant));
          assert.ok(!stillHolds || kind !== "states" && kind !== "guard", name);
        }
      }
    }
  });
}

Deno.test("no capsule ends in anything but a result or an InputError", async () => {
  await fc.assert(fc.asyncProperty(damaged(CAPSULE, MARKS), (capsule) => exercise(capsule, RUNTIME)), fuzzing(300));
});

Deno.test("no document ends in anything but a result or an InputError", async () => {
  await fc.assert(fc.asyncProperty(damaged(RUNTIME, MARKS), (runtime) => exercise(CAPSULE, runtime)), fuzzing(200));
});

Deno.test("a sentence holds however it is dressed, and not with a word more or fewer", async () => {
  const words = "It never overwrites a draft that is on disk".split(" ");
  const check = buildCheck("states", { states: `${words.join(" ")}.` }, "capsule.jsonc:1");
  const dress = fc.array(
    fc.tuple(fc.constantFrom("", "*", "**", "_", "`"), fc.constantFrom(" ", "  ", "\n", "\r\n  ", "\u00a0")),
    { minLength: 10, maxLength: 10 },
  );
  await fc.assert(
    fc.property(
      dress,
      fc.constantFrom("", "- ", "7. ", "> "),
      fc.nat(words.length - 1),
      (styles, marker, at) => {
        const says = (list) =>
          holds(
            check.judge(parsePage(
              `${marker}${list.map((word, n) => styles[n][0] + word + styles[n].join("")).join("").trim()}.`,
              "a.md",
            )),
          );
        assert.ok(says(words));
        assert.ok(!says(words.toSpliced(at, 1)) && !says(words.toSpliced(at, 0, "mostly")));
      },
    ),
    fuzzing(200),
  );
});
