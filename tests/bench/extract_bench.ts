import { bundle, compile } from "../../cli/release/build.ts";
import { FIXTURES, lcPath } from "../support/project.ts";
import { compare, peakMemory } from "./measure.ts";

const MB = 2 ** 20;

/** `piece(0)`, `piece(1)` and so on, up to `bytes`. */
function fill(bytes, piece) {
  const pieces = [];
  for (let size = 0; size < bytes; size += pieces.at(-1).length) pieces.push(piece(pieces.length));
  return pieces.join("");
}

const SHAPES = {
  "many sections": (n) =>
    `## Shelf ${n}\n\nIt holds tools. When it is full, the\ndesk MUST close shelf ${n}.\n\n- [ ] T${n} Label it\n\n`,
  "one list": (n) => `- [ ] Put a label on shelf ${n}, and one on its box\n`,
};

async function compiled(p, name) {
  await compile(await bundle(p.path(`${name}-bundle`), `tests/extract/baselines/${name}.ts`), p.path(name));
  return p.path(name);
}

export default async function (p, { corpus }) {
  // Output goes nowhere, so that the benchmark's own reading of it is not timed.
  const run = (...argv) => () => p.sh(`exec ${argv.map((word) => `'${word}'`).join(" ")} >/dev/null`);
  const extract = (path) => run(lcPath(), "extract", path);

  const lines = Deno.readTextFileSync(`${FIXTURES}/extract/lending.md`).split("\n").slice(4, -5);
  p.write("spec.md", [...lines, ...lines, ...lines, ...lines].slice(0, 200).join("\n"));
  const rows = [
    await compare({
      name: "`lc extract`, a 200-line spec",
      against: "a compiled program that does nothing",
      most: 2.5,
      rounds: 61,
      work: extract("spec.md"),
      baseline: run(await compiled(p, "nothing")),
    }),
  ];
  if (corpus) {
    rows.push(
      await compare({
        name: "`lc extract`, a folder of documents",
        against: "one plain micromark parse of it",
        most: 0.65,
        rounds: 31,
        work: extract(corpus),
        baseline: run(await compiled(p, "micromark"), corpus),
      }),
    );
  }
  for (const [shape, piece] of Object.entries(SHAPES)) {
    p.write("small.md", fill(MB, piece));
    p.write("large.md", fill(10 * MB, piece));
    const name = `\`lc extract\`, 10 MB of ${shape}`;
    rows.push(
      await compare({
        name,
        against: "1 MB",
        most: 12,
        rounds: 3,
        work: extract("large.md"),
        baseline: extract("small.md"),
      }),
    );
    const value = await peakMemory(p, [lcPath(), "extract", "large.md"]);
    rows.push({
      name: `${name}: peak memory`,
      against: "the budget",
      most: 1,
      unit: "MB",
      value,
      baseline: 500,
    });
  }
  return rows;
}
