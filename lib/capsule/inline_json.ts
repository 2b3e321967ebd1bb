/** A value on one line, spaced as capsules are written by hand. */
export const inlineJson = (value: object): string => JSON.stringify(value, null, 1).replace(/\n */g, " ");
