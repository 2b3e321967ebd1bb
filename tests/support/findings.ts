export const codes = (findings) => findings.map(({ code }) => code);

/** Each finding as `code`, or as `code id` where it is about an item. */
export const codesWithIds = (findings) => findings.map(({ code, id }) => id ? `${code} ${id}` : code);
