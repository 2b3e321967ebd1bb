// Code as tokens, so that layout does not matter and a command is matched whole. It knows the shell's
// grammar, which reads other languages well enough for that.
import { markUnreached } from "./shell_reachability.ts";
import type { Token } from "./token.ts";
import { plainMarks } from "./wording.ts";

export const SHELL = /^(?:(?:ba|z|k|da)?sh|shell|console|shell-session)$/;
const SLASH_COMMENTS = /^(?:[cm]?[jt]sx?|javascript|typescript|jsonc|json5|go|rust|rs|java|kotlin|swift|c|cpp|cs|php)$/;
const HEREDOC = "<<-? ?[\"']?(?<mark>[A-Za-z_]\\w*)[\"']?(?<rest>.*)(?<body>\\n[^]*?)(?:\\n[ \\t]*\\k<mark>(?!\\S)|$)";
const UNQUOTED = "(?:\\\\.|\\$\\{[^{}\\n]*\\}|[^\\s;&|(){}\"'\\\\])";
const CONTINUES = /^(?:&&|\|\|?|;|[({]|then|do|else)$|[:,]$/;

/** A string. Outside the shell it ends with its line, so that an apostrophe cannot swallow the rest. */
function quoted(language: string): string {
  const stop = SHELL.test(language) ? "" : "\\n";
  return `"(?:\\\\[^]|[^"\\\\${stop}])*"|'[^'${stop}]*'`;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Code with its comments blanked out, at the same length. */
export function withoutComments(code: string, language: string): string {
  const comment = SLASH_COMMENTS.test(language) ? "(?<!:)//.*|/\\*[^]*?(?:\\*/|$)" : "(?<![^\\s;])#.*|(?<![^\\s])// .*";
  const pattern = new RegExp(`\\\\.|${quoted(language)}|(${comment}|<!--[^]*?(?:-->|$))`, "g");
  return code.replace(pattern, (match, dead) => dead ? blank(match) : match);
}

/** `"a"` and `'a'` are the same word, as are `${a}` and `$a`, but `"$a"` and `'$a'` are not. */
function unquoted(word: string): string {
  return word.replace(/\$\{([A-Za-z_]\w*)\}(?![\w[])/g, "$$$1").replace(
    /"(?:\\[^]|[^"\\])*"|'([^'$`\\"]*)'/g,
    (match, inner) => inner === undefined ? match : `"${inner}"`,
  );
}

/** The tokens of code that has no comments. The text of a here-document is data, and gives none. */
export function tokenize(code: string, language: string): Token[] {
  const source = code.replace(/[^\n -~]/g, (mark) => plainMarks(mark).padEnd(1).slice(0, 1))
    .replace(/^ *\$ /gm, blank)
    .replace(new RegExp(HEREDOC, "g"), (match, _mark, rest, body) => {
      const start = match.indexOf(rest + body) + rest.length;
      return match.slice(0, start) + blank(match.slice(start));
    });
  const tokens: Token[] = [];
  const pattern = new RegExp(
    `\\\\ *\\n|\\n|&&|\\|\\||(?:${quoted(language)}|${UNQUOTED})+|\\S`,
    "g",
  );
  for (const { 0: match, index: start } of source.matchAll(pattern)) {
    if (/^\\ *\n$/.test(match)) continue;
    const text = match === "\n" ? ";" : unquoted(match);
    if (/^(?:&&|\|\|?|[)}])$/.test(text) && tokens.at(-1)?.text === ";") tokens.pop();
    if (text === ";" && CONTINUES.test(tokens.at(-1)?.text ?? ";")) continue;
    tokens.push({ text, start, end: start + match.length, conditions: [] });
  }
  if (tokens.at(-1)?.text === ";") tokens.pop();
  markConditions(tokens);
  if (/^(?:(?:ba|z|k|da)?sh|shell)$/.test(language)) markUnreached(tokens);
  return tokens;
}

export function spell(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}

/** Whether a command can start after this token. */
export function opensCommand(previous: Token | undefined): boolean {
  return !previous || /^(?:;|[{()]|then|do|else)$/.test(previous.text) || previous.text.endsWith(":");
}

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

const SUBSHELL = "a subshell";
/** More of a condition, or more conditions, than anyone would pin. */
const LONGEST_CONDITION = 50;
const DEEPEST = 20;
const LONGEST_FUNCTION = 500;

function markConditions(tokens: Token[]): void {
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
