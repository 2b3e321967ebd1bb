// A benchmark is a file `*_bench.ts` here whose default export is `async (p, options) => rows`,
// with `p` a fresh Project and each row made by `compare`.

import { lcPath } from "../support/project.ts";

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function time(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Times `work` and `baseline` in turn, after one warm-up of each. `most` is the target for their ratio. */
export async function compare({ name, against, most, rounds = 7, work, baseline }) {
  await work();
  await baseline();
  const [works, baselines] = [[], []];
  for (let round = 0; round < rounds; round++) {
    works.push(await time(work));
    baselines.push(await time(baseline));
  }
  return { name, against, most, unit: "ms", value: median(works), baseline: median(baselines) };
}

/** The peak resident memory of a process in MB, by GNU time. */
export async function peakMemory(p, argv) {
  await p.run([
    "/usr/bin/time",
    "-o",
    `${p.scratch}/peak`,
    "-f",
    "%M",
    "sh",
    "-c",
    'exec "$@" >/dev/null',
    "sh",
    ...argv,
  ]);
  return Number(p.read(`${p.scratch}/peak`).trim().split("\n").at(-1)) / 1024;
}

/** Compares the peak memory of `lc` on an input and on a tenth of it. */
export async function compareMemory(p, name, large, small) {
  const [value, baseline] = [await peakMemory(p, [lcPath(), ...large]), await peakMemory(p, [lcPath(), ...small])];
  return { name: `${name}: peak memory`, against: "a tenth of the input", most: 10, unit: "MB", value, baseline };
}
