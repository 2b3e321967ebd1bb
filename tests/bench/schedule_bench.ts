import { compare, compareMemory } from "./measure.ts";

const SHAPES = {
  "distinct": (at, shift) => `src/f${at % 500}.py:${at + shift}: name ${at} is unused\n`,
  "identical": (at, shift) => `src/f.py:${at * 2 + shift}: bare except\n`,
};

/** Keeps two runs of `size` findings, in which every line has moved and one in a hundred is new. Gives the arguments that compare them. */
async function twoRuns(p, shape, size) {
  const name = `${shape}-${size}`;
  const report = (length, shift) => Array.from({ length }, (_, at) => SHAPES[shape](at, shift)).join("");
  p.write("findings.txt", report(size * 0.99, 1));
  const first = await p.lc(
    "schedule",
    "weekly",
    "--name",
    name,
    "--run",
    "cat findings.txt",
    "--via",
    "none",
    "--json",
  );
  p.write("findings.txt", report(size, 4));
  const second = await p.json("schedule", "run", name, { exits: 1 });
  return ["diff", JSON.parse(first.stdout).folder, second.folder];
}

export default async function (p) {
  const rows = [];
  for (const shape of Object.keys(SHAPES)) {
    const [large, small] = [await twoRuns(p, shape, 100_000), await twoRuns(p, shape, 10_000)];
    rows.push(
      await compare({
        name: `\`lc diff\`, two runs of 100,000 ${shape} findings`,
        against: "10,000",
        most: 12,
        rounds: 3,
        work: () => p.lc(...large, { exits: 1 }),
        baseline: () => p.lc(...small, { exits: 1 }),
      }),
      await compareMemory(p, `\`lc diff\`, 100,000 ${shape} findings`, large, small),
    );
  }
  rows.push(
    await compare({
      name: "`lc schedule tick`, four schedules and none due",
      against: "`lc --version`",
      most: 1.25,
      rounds: 31,
      work: () => p.lc("schedule", "tick"),
      baseline: () => p.lc("--version"),
    }),
  );
  return rows;
}
