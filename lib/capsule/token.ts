/** A word or an operator of shown code. */
export interface Token {
  /** In a form that does not depend on layout. A line end that ends a command is `;`. */
  text: string;
  start: number;
  end: number;
  /** The shell conditions that it stands under, outermost first. */
  conditions: string[];
}

export function spell(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}

/** Whether a command can start after this token. */
export function opensCommand(previous: Token | undefined): boolean {
  return !previous || /^(?:;|[{()]|then|do|else)$/.test(previous.text) || previous.text.endsWith(":");
}
