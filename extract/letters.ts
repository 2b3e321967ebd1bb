/**
 * The letters of living scripts, for a character class. `\p{L}` is more exact, but a regex with it takes
 * milliseconds to compile, and a run of `lc extract` would pay that a dozen times.
 */
export const LETTERS = "A-Za-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u1fff\\u3040-\\ud7af\\uff66-\\uff9f";

export const HAS_LETTER = new RegExp(`[${LETTERS}]`);
