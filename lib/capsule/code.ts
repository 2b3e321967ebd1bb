// Code as tokens, so that layout does not matter and a command is matched whole. It knows the shell's
// grammar, which reads other languages well enough for that.
import { countLineEnds } from "../../extract/markdown/sentences.ts";
import { plainMarks } from "./wording.ts";

export interface Token {
  /** In a form that does not depend on layout. A line end that ends a command is `;`. */
  text: string;
  start: number;
  end: number;
  /** The shell conditions that it stands under, outermost first. */
  conditions: string[];
}

const SHELL = /^(?:|(?:ba|z|k|da)?sh|shell|console|shell-session)$/;
const SLASH_COMMENTS =
  /^(?:[cm]?[jt]sx?|javascript|typescript|jsonc|json5|go|rust|rs|java|kotlin|swift|c|cpp|cs|php)$/;
const HEREDOC =
  "<<-? ?[\"']?(?<mark>[A-Za-z_]\\w*)[\"']?(?<rest>.*)(?<body>\\n[^]*?)(?:\\n[ \\t]*\\k<mark>(?!\\S)|$)";
const WORD = "(?:\\\\.|\\$\\{[^{}\\n]*\\}|[^\\s;&|(){}\"'\\\\])+";
const CONTINUES = /^(?:&&|\|\|?|;|[({]|then|do|else)$|[:,]$/;

function quoted(language: string): string {
  const stop = SHELL.test(language) && language !== "" ? "" : "\\n";
  return `"(?:\\\\[^]|[^"\\\\${stop}])*"|'[^'${stop}]*'`;
}

const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** Code with its comments blanked out, at the same length. */
export function withoutComments(code: string, language: string): string {
  const comment = SLASH_COMMENTS.test(language)
    ? "(?<!:)//.*|/\\*[^]*?(?:\\*/|$)"
    : "(?<![^\\s;])#.*|(?<![^\\s])// .*";
  const pattern = new RegExp(`\\\\.|${quoted(language)}|(${comment}|<!--[^]*?(?:-->|$))`, "g");
  return code.replace(pattern, (match, dead) => dead ? blank(match) : match);
}

/** `"a"` and `'a'` are the same word, but `"$a"` and `'$a'` are not. */
function unquoted(word: string): string {
  return word.replace(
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
    `\\\\ *\\n|\\n|&&|\\|\\||(?:${quoted(language)}|${WORD.slice(0, -1)})+|\\S`,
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
  return tokens;
}

export function spell(tokens: Token[]): string {
  return tokens.map(({ text }) => text).join(" ");
}

/** Whether a command can start after this token. */
export function opensCommand(previous: Token | undefined): boolean {
  return !previous || /^(?:;|[{()]|then|do|else)$/.test(previous.text) || previous.text.endsWith(":");
}

function markConditions(tokens: Token[]): void {
  /** An entry for each open block: its condition, or "" where it has none. */
  const open: string[] = [];
  let conditions: string[] = [];
  let [command, test] = [0, 0];
  for (const [at, token] of tokens.entries()) {
    token.conditions = conditions;
    const { text } = token;
    const first = opensCommand(tokens[at - 1]);
    if (first) command = at;
    if (first && /^(?:if|elif|while|until)$/.test(text)) test = at;
    const since = (start: number): string =>
      spell(tokens.slice(Math.max(start, at - 50), at)).replace(/ ;$/, "");
    if (
      /^[)}]$/.test(text)
        ? text === "}" || open.at(-1) === "a subshell"
        : first && /^(?:fi|elif|esac|done)$/.test(text)
    ) open.pop();
    else if (first && text === "then") open.push(since(test));
    else if (first && text === "do") {
      open.push(/^(?:while false|until true)$/.test(since(test)) ? since(test) : "");
    } else if (first && text === "else" && open.length > 0) open.push(`else of ${open.pop()}`);
    else if (first && text === "case") open.push(`case ${tokens[at + 1]?.text}`);
    else if (text === "(") open.push("a subshell");
    else if (text === "{") open.push(/^(?:&&|\|\|)$/.test(tokens[at - 1]?.text ?? "") ? since(command) : "");
    else continue;
    conditions = open.slice(-20).filter(Boolean);
  }
}

/** The line of an offset in a text that starts on `line`. */
export function lineAt(text: string, offset: number, line: number): number {
  return line + countLineEnds(text.slice(0, offset));
}
