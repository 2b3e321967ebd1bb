// `deno task bench [NAME...]` times the compiled binary, and prints a Markdown table. A name picks the benchmarks
// that start with it. docs/performance.md has the flags.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Io } from "../../cli/io.ts";
import { Project, REPOSITORY } from "../support/project.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: Object.fromEntries(["corpus", "release", "project", "suite"].map((name) => [name, { type: "string" }])),
});
if (!Deno.env.get("LC_BIN")) Deno.env.set("LC_BIN", `${REPOSITORY}/dist/lc`);
const io = new Io([]);
const names = [...Deno.readDirSync(import.meta.dirname)].flatMap(({ name }) =>
  /^(.+)_bench\.ts$/.exec(name)?.[1] ?? []
);

const unknown = positionals.find((start) => !names.some((name) => name.startsWith(start)));
if (unknown) {
  io.err(`There is no benchmark "${unknown}": choose from ${names.sort().join(", ")}`);
  Deno.exit(2);
}
const chosen = names.sort().filter((name) =>
  positionals.length === 0 || positionals.some((start) => name.startsWith(start))
);
const paths = Object.fromEntries(
  ["corpus", "release", "project"].map((name) => [name, values[name] && resolve(values[name])]),
);
const options = { ...values, ...paths, say: (text) => io.err(text) };

io.out("| Work | Measured | Baseline | Measured | Ratio | Target |\n|---|--:|---|--:|--:|--:|");
for (const name of chosen) {
  const project = new Project();
  try {
    const benchmark = (await import(`./${name}_bench.ts`)).default;
    for (const row of await benchmark(project, options)) {
      const ratio = row.value / row.baseline;
      const amount = (value) => `${value.toFixed(0)} ${row.unit}`;
      const target = `${row.most}${ratio > row.most ? " (missed)" : ""}`;
      io.out(
        `| ${
          [row.name, amount(row.value), row.against, amount(row.baseline), ratio.toFixed(2), target].join(
            " | ",
          )
        } |`,
      );
    }
  } finally {
    Deno.removeSync(project.scratch, { recursive: true });
  }
}
