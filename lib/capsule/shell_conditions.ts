// What a command stands inside, which decides whether it runs.
import { opensCommand, spell, type Token } from "./token.ts";

const SUBSHELL = "a subshell";
/** More of a condition, or more conditions, than anyone would pin. */
const LONGEST_CONDITION = 50;
const DEEPEST = 20;
const LONGEST_FUNCTION = 500;

/** Whether the words at `at` are only the arguments of `echo` or `:`, though a colon stands before them. */
export function isArgument(tokens: Token[], at: number): boolean {
  if (!tokens[at - 1]?.text.endsWith(":")) return false;
  const before = tokens.slice(Math.max(0, at - LONGEST_CONDITION), at);
  const start = before.findLastIndex(({ text }) => /^(?:;|&&|\|\||\{|then|do)$/.test(text)) + 1;
  return /^(?::|echo|printf)$/.test(before[start]!.text);
}

/** The name of the shell function in whose body the token at `at` stands. */
export function enclosingFunction(tokens: Token[], at: number): string | undefined {
  let closed = 0;
  for (let index = at - 1; index > 2 && index > at - LONGEST_FUNCTION; index--) {
    if (tokens[index]!.text === "}") closed++;
    if (tokens[index]!.text !== "{") continue;
    if (closed > 0) closed--;
    else if (spell(tokens.slice(index - 2, index)) === "( )") return tokens[index - 3]!.text;
  }
}

/** Gives each token the `if`, `case`, `&&` block or subshell that it stands in. */
export function markConditions(tokens: Token[]): void {
  /** An entry for each open block: its condition, or "" where it has none. */
  const open: string[] = [];
  let conditions: string[] = [];
  let [commandStart, testStart] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    token.conditions = conditions;
    const startsCommand = opensCommand(tokens[at - 1]);
    if (startsCommand) commandStart = at;
    const since = (start: number): string =>
      spell(tokens.slice(Math.max(start, at - LONGEST_CONDITION), at)).replace(/ ;$/, "");
    switch (startsCommand || /^[(){}]$/.test(token.text) ? token.text : "") {
      case "if":
      case "while":
      case "until":
        testStart = at;
        continue;
      case "elif":
        testStart = at;
        open.pop();
        break;
      case "then":
        open.push(since(testStart));
        break;
      case "else":
        if (open.length > 0) open.push(`else of ${open.pop()}`);
        break;
      case "do":
        open.push(/^(?:while false|until true)$/.test(since(testStart)) ? since(testStart) : "");
        break;
      case "case":
        open.push(`case ${tokens[at + 1]?.text}`);
        break;
      case "{":
        open.push(/^(?:&&|\|\|)$/.test(tokens[at - 1]?.text ?? "") ? since(commandStart) : "");
        break;
      case "(":
        open.push(SUBSHELL);
        break;
      case ")":
        // It may also end a pattern of `case`.
        if (open.at(-1) === SUBSHELL) open.pop();
        break;
      case "fi":
      case "done":
      case "esac":
      case "}":
        open.pop();
        break;
      default:
        continue;
    }
    conditions = open.slice(-DEEPEST).filter(Boolean);
  }
}
