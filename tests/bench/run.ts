// `deno task bench [NAME...] [--corpus FOLDER]` times the compiled binary, and prints a Markdown table.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Io } from "../../cli/io.ts";
import { Project, REPOSITORY } from "../support/project.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { corpus: { type: "string" } },
});
if (!Deno.env.get("LC_BIN")) Deno.env.set("LC_BIN", `${REPOSITORY}/dist/lc`);
const io = new Io([]);
const names = [...Deno.readDirSync(import.meta.dirname)].flatMap(({ name }) =>
  /^(.+)_bench\.ts$/.exec(name)?.[1] ?? []
);

io.out("| Work | Measured | Baseline | Measured | Ratio | Target |\n|---|--:|---|--:|--:|--:|");
for (const name of positionals.length > 0 ? positionals : names.sort()) {
  const project = new Project();
  try {
    const benchmark = (await import(`./${name}_bench.ts`)).default;
    for (const row of await benchmark(project, { corpus: values.corpus && resolve(values.corpus) })) {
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
