// `deno task fuzz [FACTOR]` runs every seeded test on a new seed, and by default 20 times as long.
import { Io } from "../cli/io.ts";
import { REPOSITORY } from "./support/project.ts";

const seed = Deno.env.get("LC_FUZZ_SEED") ?? String(Math.floor(Math.random() * 2 ** 31));
const files = [...Deno.readDirSync(`${REPOSITORY}/tests`)].filter(({ isDirectory }) => isDirectory)
  .flatMap((folder) =>
    [...Deno.readDirSync(`${REPOSITORY}/tests/${folder.name}`)].map(({ name }) => `tests/${folder.name}/${name}`)
  )
  .filter((path) => path.endsWith("_test.ts") && Deno.readTextFileSync(`${REPOSITORY}/${path}`).includes("fuzzing("));

new Io([]).err(`To repeat this run, set LC_FUZZ_SEED=${seed}`);
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["run", "-A", "tests/run.ts", ...files],
  cwd: REPOSITORY,
  env: { LC_FUZZ_SEED: seed, LC_FUZZ_FACTOR: Deno.args[0] ?? "20" },
}).spawn().status;
Deno.exit(code);
