// Code as tokens, so that layout does not matter and a command is matched whole. It knows the shell's
// grammar, which reads other languages well enough for that.
import { markConditions } from "./shell_conditions.ts";
import { markUnreached } from "./shell_reachability.ts";
import { spell, type Token } from "./token.ts";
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

/** Code on one line, spelled the same whatever its layout. */
export function respelled(code = ""): string {
  return spell(tokenize(code, ""));
}
