/** A regex that matches what any of these does. Their flags are dropped. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}

/** A regex that ignores letter case, written with single backslashes and made of word classes. */
export function pattern(text: TemplateStringsArray, ...classes: string[]): RegExp {
  return new RegExp(String.raw(text, ...classes.map((words) => `(?:${words})`)), "i");
}
