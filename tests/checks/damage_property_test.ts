// A branch may hold any half-written CI file, setting or test, and the gate reads them all.
import assert from "node:assert/strict";
import * as fc from "npm:fast-check@5.0.1";
import { findLoosenings } from "../../lib/loosening/find_loosenings.ts";
import { isCheckByName as isCheck } from "../../lib/proof/check_names.ts";
import { findSuites } from "../../lib/suites/find_suites.ts";
import { findLostTests } from "../../lib/test_quality/lost_tests.ts";
import { casesIn } from "../fitted/support.ts";
import { damaged, fuzzing } from "../support/fuzzing.ts";

const FILLERS = fc.constantFrom(..."{}[]()\"':,=#-*&\\\n\t", "", "null", "\n  ", "&a [*a]", "__proto__", "constructor");

/** A file of one of the cases, before and after some damage. */
function damagedFileOf(cases) {
  const files = casesIn(cases).flatMap(({ before }) => Object.entries(before));
  return fc.constantFrom(...files).chain(([path, text]) =>
    damaged(text, FILLERS, { longest: 20 }).map((after) => ({ path, before: text, after }))
  );
}

const asOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

Deno.test("damaged settings and CI steps loosen the same with any line ends, and those alone loosen nothing", () =>
  fc.assert(
    fc.asyncProperty(damagedFileOf("checks/check-loosened.txt"), async ({ path, before, after }) => {
      const find = (before, after) =>
        findLoosenings({ changes: [{ path, before, after }], isCheck, commands: [], baseMentions: () => true });
      if (after !== "") assert.deepEqual(await find(before, asOnWindows(after)), await find(before, after));
      assert.deepEqual(await find(after, asOnWindows(after)), []);
    }),
    fuzzing(80),
  ));

Deno.test("settings of any shape are read, also where a key that is known holds an object", () => {
  const names = "files path module if when rules scripts tasks test run strategy matrix packageManager lint toString";
  const { table } = fc.letrec((tie) => ({
    table: fc.dictionary(fc.constantFrom(...names.split(" ")), tie("value"), { minKeys: 1, maxKeys: 5 }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("eslint .", "off", 1, null, true),
      tie("table"),
      fc.array(tie("value"), { maxLength: 2 }),
    ),
  }));
  const paths = fc.constantFrom("biome.json", "package.json", "deno.json", ".github/workflows/ci.yml");
  return fc.assert(
    fc.asyncProperty(paths, table, async (path, data) => {
      const [before, after] = [JSON.stringify(data), JSON.stringify(data, null, 2)];
      const changes = [{ path, before, after }];
      assert.deepEqual(await findLoosenings({ changes, isCheck, commands: [], baseMentions: () => true }), []);
      const read = () => Promise.resolve(new Map([[path, after]]));
      assert.ok((await findSuites({ paths: [path], read, isOnDisk: () => false })).length <= 1);
    }),
    fuzzing(300),
  );
});

// Line ends are left alone here, since they can change what the parser makes of code with a syntax error.
Deno.test("any damaged test file is read, and a comment at its top loses no test", () =>
  fc.assert(
    fc.asyncProperty(damagedFileOf("checks/test-removed.txt"), async ({ path, before, after }) => {
      const lost = async (before, after) => (await findLostTests([{ path, before, after }], isCheck)).length;
      await lost(before, after);
      const comment = path.endsWith(".py") ? "#" : "//";
      assert.equal(await lost(`${comment} old\n${after}`, `${comment} new\n${after}`), 0);
    }),
    fuzzing(80),
  ));

Deno.test("a damaged manifest gives the same suites with any line ends", () => {
  const manifests = Object.entries({
    "package.json": '{\n"packageManager": "yarn@4",\n"scripts": { "test": "make test" }\n}\n',
    "deno.jsonc": '{\n// tasks\n"tasks": { "test": { "command": "deno test" } }\n}\n',
    "Makefile": "test: lint \\\n  unit\nunit: test\n\t$(GO) test ./...\n",
    "Cargo.toml": "[package]\n[workspace]\n",
    "tox.ini": "[testenv]\ndeps = pytest\n",
  });
  const suitesOf = async (path, text) => {
    const read = (wanted) => Promise.resolve(new Map(wanted.includes(path) ? [[path, text]] : []));
    const paths = [path, "go.mod", "a_test.go", "a.test.ts", "test_a.py"];
    return (await findSuites({ paths, read, isOnDisk: () => false })).map(({ command }) => command);
  };
  const file = fc.constantFrom(...manifests).chain(([path, text]) =>
    fc.tuple(fc.constant(path), damaged(text, FILLERS))
  );
  return fc.assert(
    fc.asyncProperty(file, async ([path, text]) => {
      assert.deepEqual(await suitesOf(path, text.replaceAll("\n", "\r\n")), await suitesOf(path, text));
    }),
    fuzzing(),
  );
});
