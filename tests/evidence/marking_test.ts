import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as fc from "npm:fast-check@5.0.1";
import { Program } from "../../lib/code/program.ts";
import { PRINTED_MARK } from "../../lib/code/syntax/marking.ts";
import { markCode, rangesOf } from "../../lib/evidence/marked_code.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { FIXTURES, projectTest } from "../support/project.ts";

const RUNNERS = [
  ["marks.py", "python3 marks.py"],
  ["marks.cjs", "node marks.cjs"],
  // With no permission to write.
  ["marks.ts", "deno run --no-config --no-prompt marks.ts"],
  ["marks.go", "go run marks.go", "go"],
  ["marks.rs", "rustc marks.rs && ./marks", "rustc"],
  ["marks.java", "java marks.java", "javac"],
];
const textOf = (name) => Deno.readTextFileSync(`${FIXTURES}/evidence/${name}`);

for (const [name, command, needs = []] of RUNNERS) {
  projectTest(`the marked copy of ${name} runs, and records just the lines that ran`, async (p) => {
    const text = textOf(name);
    const folder = p.path('../it\'s "marked"');
    Deno.mkdirSync(folder);
    const code = markCode([await Program.of(name, text)], [], folder);
    p.write(name, code.files.get(name));
    const { all, code: exit } = await p.run(["sh", "-c", command]);
    assert.equal(exit, 0, all);
    const numbers = [...readdirSync(folder), ...Array.from(all.matchAll(PRINTED_MARK), ([, number]) => number)];
    const ran = new Set(numbers.map((number) => code.statements[number]));
    assert.deepEqual(
      code.lines.map(({ line, statement }) => `${line} ${ran.has(statement) ? "ran" : "idle"}`),
      text.split("\n").flatMap((line, at) => / (ran|idle)$/.test(line) ? `${at + 1} ${line.split(" ").at(-1)}` : []),
    );
  }, { needs: [needs].flat() });
}

Deno.test("whichever lines changed, marks only add text, still parse, and go by no line end", async () => {
  const edit = fc.record({
    name: fc.constantFrom(...RUNNERS.map(([name]) => name)),
    kept: fc.array(fc.boolean(), { minLength: 40 }),
  });
  await fc.assert(
    fc.asyncProperty(edit, async ({ name, kept }) => {
      const text = textOf(name);
      const before = text.split("\n").filter((_, at) => kept[at]).join("\n");
      const program = await Program.of(name, text, before);
      const code = markCode([program], [], "/marks");
      const marked = code.files.get(name);
      const watched = text.split("\n").flatMap((line, at) => / (ran|idle)$/.test(line) ? at + 1 : []);
      const unmarked = watched.filter((line) => !code.lines.some((each) => each.line === line));
      assert.deepEqual(unmarked.filter((line) => program.changes.written.has(line)), []);
      let at = 0;
      for (const character of marked ?? text) if (character === text[at]) at++;
      assert.equal(at, text.length);
      const onWindows = markCode([await Program.of(name, text.replaceAll("\n", "\r\n"), before)], [], "/marks");
      assert.deepEqual(rangesOf(onWindows.lines), rangesOf(code.lines));
    }),
    fuzzing(40),
  );
});

Deno.test("a function that does not parse is left unmarked, and the rest of its file is watched", async () => {
  const text = "def odd(a):\n    return a +* 2\n\n\ndef fee(a):\n    return a\n";
  const code = markCode([await Program.of("post.py", text)], [], "/marks");
  assert.deepEqual([rangesOf(code.lines), code.hasUnwatchable], [["post.py:5-6"], true]);
});
