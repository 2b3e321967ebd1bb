// Programs are made up from nested statements. In each, `say(#)` prints its own line, and is true every other time.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as fc from "npm:fast-check@5.0.1";
import { Program } from "../../lib/code/program.ts";
import { markCode } from "../../lib/evidence/marked_code.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { projectTest } from "../support/project.ts";

/** `say(#)` runs just when its line does. `say(-1)` may not. `@` is a block, and `$` a single statement. */
const LANGUAGES = {
  "made_up.py": {
    command: ["python3", "-S"],
    simple: [
      "say(#)",
      "n += say(#)  # counts",
      "say(#); say(-1)",
      "return say(#)",
      "raise KeyError(say(#))",
      "assert say(#), 'é📦'",
      "n = [say(#),\n  2][0]",
      "n = say(#) + \\\n  1",
      "(lambda by=say(#): by + say(-1))()",
    ],
    compound: [
      "if say(#):\n@",
      "if say(#): $",
      "if say(#):\n@\nelif say(#):\n@\nelse:\n@",
      "for _ in range(say(#) + 1):\n@\nelse:\n@",
      "while say(#):\n@\n    break",
      "try:\n@\nexcept KeyError:\n@\nfinally:\n    say(#)",
      'def inner(n):\n    """Says."""\n@\nprint(inner(say(#)), inner.__doc__)',
    ],
    wrap: (body) => `def case(n):\n${body}\ntry: print(case(0))\nexcept Exception as error: print(repr(error))`,
    start: "turns = []\ndef say(line):\n    print('line', line)\n    turns.append(line)\n    return len(turns) % 2",
  },
  "made_up.cjs": {
    command: ["node"],
    simple: [
      "say(#)",
      "n += say(#); // counts",
      "say(#), say(-1);",
      "return say(#)",
      "throw say(#);",
      "n = `é📦${say(#)}`.length",
      "n = [say(#),\n  2][0]",
      "void ((by = say(#)) => ({ by: say(-1) }))()",
    ],
    compound: [
      "if (say(#)) {\n@\n}",
      "if (say(#))\n  $\nelse\n  $",
      "if (say(#))\n  if (say(#))\n    $\n  else\n    $",
      "if (say(#)) {\n@\n} else if (say(#)) {\n@\n}",
      "for (let turn = say(#); turn < 2; turn++)\n  $",
      "do\n  $\nwhile (false)",
      "again: for (const _ of [1, 2]) {\n  $\n  continue again\n}",
      "switch (say(#)) {\ncase 0:\n@\ndefault:\n@\n}",
      "try {\n@\n} catch {\n@\n} finally {\n  say(#)\n}",
      'console.log(function () {\n  "use strict"\n  console.log(typeof this)\n@\n}())',
    ],
    wrap: (body) =>
      `try {\n  console.log(((n) => {\n${body}\n  })(0));\n} catch (error) {\n  console.log(\`\${error}\`);\n}`,
    start: 'let turns = 0;\nfunction say(line) {\n  console.log("line", line);\n  return ++turns % 2;\n}',
  },
};

const indented = (statements) => statements.join("\n").replace(/^/gm, "    ");

function programIn({ simple, compound, wrap, start }) {
  const single = fc.constantFrom(...simple);
  const blockOf = (statement) => fc.array(statement, { minLength: 1, maxLength: 3 }).map(indented);
  const around = (inner) =>
    fc.constantFrom(...compound).chain((form) =>
      fc.tuple(...form.split(/(@|\$)/).map((part) => ({ "@": blockOf(inner), "$": single })[part] ?? fc.constant(part)))
    ).map((parts) => parts.join(""));
  const statement = fc.oneof(single, around(fc.oneof(single, around(single))));
  return fc.array(blockOf(statement).map(wrap), { minLength: 1, maxLength: 12, size: "max" }).map((cases) =>
    [start, ...cases, ""].join("\n").split("\n").map((line, at) => line.replaceAll("(#)", `(${at + 1})`))
  );
}

for (const [name, language] of Object.entries(LANGUAGES)) {
  projectTest(`marked code prints what ${name} did, and its marks are the changed lines that ran`, async (p) => {
    const outputOf = (text) => {
      p.write(name, text);
      return p.run([...language.command, name]);
    };
    const isOld = fc.array(fc.boolean(), { minLength: 1 }).map((flags) => [false, ...flags]);
    await fc.assert(
      fc.asyncProperty(programIn(language), isOld, fc.constantFrom("\n", "\r\n"), async (lines, old, end) => {
        const text = lines.join(end);
        const folder = Deno.makeTempDirSync({ dir: p.scratch });
        const before = lines.filter((_, at) => old[at % old.length]).join(end);
        const program = await Program.of(name, text, before);
        const code = markCode([program], [], folder);
        const plain = await outputOf(text);
        assert.equal(plain.stderr, "");
        assert.deepEqual(await outputOf(code.files.get(name)), plain);

        const ran = new Set(readdirSync(folder).map((number) => code.statements[number]));
        const statementAt = new Map(code.lines.map(({ line, statement }) => [line, statement]));
        for (const line of [...program.changes.written].filter((line) => lines[line - 1].includes(`say(${line})`))) {
          assert.ok(statementAt.has(line), `line ${line} has no mark: ${lines[line - 1]}`);
          const said = plain.stdout.includes(`line ${line}\n`);
          assert.equal(ran.has(statementAt.get(line)), said, `line ${line}: ${lines[line - 1]}`);
        }
      }),
      fuzzing(6),
    );
  });
}
