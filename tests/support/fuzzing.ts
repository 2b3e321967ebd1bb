import * as fc from "npm:fast-check@5.0.1";
import { InputError } from "../../lib/errors.ts";

/** fast-check's settings: seeded and quick, unless `deno task fuzz` asks for a new seed and more runs. */
export function fuzzing(numRuns = 100) {
  return {
    seed: Number(Deno.env.get("LC_FUZZ_SEED") ?? 20270104),
    numRuns: numRuns * Number(Deno.env.get("LC_FUZZ_FACTOR") ?? 1),
  };
}

/** The text with up to `edits` stretches replaced, each by one of the arbitrary `fillers`. */
export function damaged(text, fillers, { edits = 3, longest = 6 } = {}) {
  return fc.array(fc.tuple(fc.nat(text.length), fc.nat(longest), fillers), { minLength: 1, maxLength: edits })
    .map((all) => all.reduce((rest, [at, size, filler]) => rest.slice(0, at) + filler + rest.slice(at + size), text));
}

/** Runs a reader, which may refuse its input and may not fail in any other way. */
export async function resultOrInputError(read) {
  try {
    await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}
