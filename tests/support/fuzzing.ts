/** fast-check's settings: seeded and quick, unless `deno task fuzz` asks for a new seed and more runs. */
export function fuzzing(numRuns = 100) {
  return {
    seed: Number(Deno.env.get("LC_FUZZ_SEED") ?? 20270104),
    numRuns: numRuns * Number(Deno.env.get("LC_FUZZ_FACTOR") ?? 1),
  };
}
