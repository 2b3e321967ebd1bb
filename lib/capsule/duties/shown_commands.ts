// The shell commands that a document shows, as what they do rather than how they are spelled.
import { codeSpansOf } from "../../../extract/markdown/inline.ts";
import { SHELL, tokenize } from "../tokenize.ts";
import type { Piece } from "../piece.ts";
import type { Token } from "../token.ts";

export interface ShownCommand {
  /** Where it stands in its piece's live text. */
  start: number;
  end: number;
  /** The program and its arguments in order, with messages left out. */
  words: string[];
  flags: string[];
  /** The shell conditions that it stands under. */
  conditions: string[];
  /** The command whose success it waits for, with `&&`. */
  needs?: ShownCommand;
}

const PROGRAM = new RegExp(
  String
    .raw`^(?:[!$] ?)?(?:sudo )?(?:git|gh|glab|npm|npx|pnpm|yarn|bunx?|deno|node|python3?|pip3?|uvx?|poetry|pytest|` +
    String
      .raw`cargo|go|make|mvn|gradle|bundle|docker|kubectl|helm|terraform|aws|gcloud|az|curl|wget|ssh|rsync|rm|mv|cp|` +
    String
      .raw`chmod|chown|mkdir|sed|bash|sh|test|\[\[?) \S|^\.{1,2}/[\w./-]+ \S|^[a-z][\w./-]*(?: [a-z][\w:-]*){0,3} --?[a-z]`,
);
const PLAIN_FENCE = /^(?:|text|txt|plaintext)$/;
const PLACEHOLDER = /<[A-Za-z][^<>\n]{0,60}>|(?<!\$)\{\{?[A-Za-z][\w -]{0,40}\}\}?|(?<!\S)\[[A-Za-z][\w -]{0,40}\]/g;
const SAME_PROGRAM: [RegExp, string][] = [
  [/^git switch\b/, "git checkout"],
  [/^(npm|pnpm|yarn) run\b/, "$1"],
  [/^python3\b/, "python"],
  [/(?<=^|^if )(?:test|\[\[?) (.*?)(?: \]\]?)?(?= \|\||$)/, "test $1"],
];
const STRUCTURE = /^(?:then|do|else|fi|done|esac|[{}()])$/;
const TAKES_MESSAGE = /^(?:-[a-z]?m|--message|--title|--body|--description)$/;

/** Its program, or the variable that it sets. */
export const programOf = ({ words }: ShownCommand): string => words[0]!.replace(/=.*/s, "=");

/** Whether a line outside a shell block reads as a command. */
export const looksLikeCommand = (line: string): boolean => PROGRAM.test(line.trim());

/** A placeholder as one word of the same length, whatever its brackets. */
const joined = (code: string): string =>
  code.replace(PLACEHOLDER, (name) => `<${name.slice(1, -1).replace(/\W/g, "_")}>`);

function commandOf(tokens: Token[], offset: number): ShownCommand {
  const [words, flags]: [string[], string[]] = [[], []];
  const spelled = tokens.map(({ text }) => text).join("\0").replace(/\0?\d?>\0&\0\d|\0?(?:2|&\0)> ?\0?\/dev\/null/g, "")
    .split("\0").flatMap((word) => /^--[\w-]+=/.test(word) ? word.split(/=(.*)/s, 2) : word);
  const onlyPrints = /^(?:echo|printf)$/.test(spelled[0]!) && !spelled.some((word) => /^[>|]/.test(word));
  for (const [at, word] of onlyPrints ? [] : spelled.entries()) {
    const isMessage = TAKES_MESSAGE.test(spelled[at - 1] ?? "") || spelled[at - 1] === "echo";
    if (isMessage && /^["']/.test(word)) continue;
    if (/^-[a-zA-Z]{2,3}$/.test(word)) flags.push(...[...word.slice(1)].map((letter) => `-${letter}`));
    else if (/^--?[a-zA-Z]/.test(word)) flags.push(word);
    else words.push(word.replace(/["']/g, "").replace(/^\.\/(?=.)|(?<=.)\/$/g, "").replace(/<_*(\w*?)_*>/g, "<$1>"));
  }
  return {
    start: offset + tokens[0]!.start,
    end: offset + tokens.at(-1)!.end,
    words: SAME_PROGRAM.reduce((line, [other, usual]) => line.replace(other, usual), words.join(" ")).match(/\S+/g) ??
      [],
    flags: flags.sort(),
    conditions: tokens[0]!.conditions.filter((condition) => !/^(?:a subshell|after )/.test(condition)),
  };
}

function commandsIn(code: string, language: string, offset: number): ShownCommand[] {
  const commands: ShownCommand[] = [];
  let run: Token[] = [];
  let needs: ShownCommand | undefined;
  const close = (separator: string): void => {
    const command = run.length > 0 ? { ...commandOf(run, offset), needs } : undefined;
    if (command?.words.length) commands.push(command);
    if (command) needs = separator === "&&" ? command : undefined;
    run = [];
  };
  for (const token of tokenize(joined(code), language)) {
    if (token.text === ";" || token.text === "&&") close(token.text);
    else if (run.length > 0 || !STRUCTURE.test(token.text)) run.push(token);
  }
  close(";");
  return commands;
}

/** The commands of a shell block, of the lines of a plain block, or of the code spans of prose. */
export function shownCommands({ live, place, block: { language = "" } }: Piece): ShownCommand[] {
  if (place === "code" && SHELL.test(language)) return commandsIn(live, language, 0);
  if (place === "frontmatter" || place === "code" && !PLAIN_FENCE.test(language)) return [];
  const stretches = place === "code"
    ? [...live.matchAll(/^(?:.*\\\n)*.+/gm)].map(({ 0: code, index }) => ({ code, offset: index }))
    : codeSpansOf(live).map(({ code, offset }) => ({ code: code.replaceAll("\n", " "), offset }));
  return stretches.flatMap(({ code, offset }) => looksLikeCommand(code) ? commandsIn(code, "", offset) : []);
}
