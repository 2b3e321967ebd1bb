// @ts-types="npm:@types/shell-quote@1.7.5"
import { parse } from "npm:shell-quote@1.12.0";

/** One simple command of a shell line. */
export interface SimpleCommand {
  /** The operator before it, such as `&&` or `|`; empty for the first. */
  after: string;
  /** The program and its arguments, unquoted, without variable prefixes and wrappers such as `env`. */
  words: string[];
  /** Redirections that name a file, such as `< input.txt`. */
  redirects: string[];
  /** It stands inside `$(…)` or `<(…)`, and comes before the command that uses its output. */
  substituted: boolean;
}

type Token = string | { op: string };

/** A word with nothing for a shell to expand. A line of such words needs no parser. */
const PLAIN_WORD = /'[^']*'|"[^"$`\\]*"|[\w./:=@,+%-]+/g;
const PLAIN_LINE = new RegExp(`^(?:(?:${PLAIN_WORD.source})(?: +|$)){1,100}$`);
const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"|\\[^\n]/.source;
/** A joined line, a comment, and the number of a redirected stream. */
const UNSPOKEN = /\\\n|(?<=^|[\s;&|(])#[^\n]*|(?<=\s)\d(?=[<>])/.source;
const SPECIAL = new RegExp(`(${QUOTED})|(${UNSPOKEN})|\`([^\`]*)\`|[#\\n]`, "gs");
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const WRAPPERS = new Set(["env", "time", "exec", "command", "nice", "nohup", "{", "}"]);
const SHELLS = /^(.*\/)?(ba|da|z)?sh$/;

function plainWords(line: string): string[] | undefined {
  if (!PLAIN_LINE.test(line)) return undefined;
  if (!/['"]/.test(line)) return line.split(" ").filter(Boolean);
  return line.match(PLAIN_WORD)!.map((word) => word[0] === "'" || word[0] === '"' ? word.slice(1, -1) : word);
}

function tokens(line: string): Token[] {
  // The library reads one line, knows no backticks, and takes any `#` for the start of a comment.
  const flat = line.replace(SPECIAL, (match, quoted?: string, unspoken?: string, ticked?: string) => {
    if (quoted !== undefined || unspoken !== undefined) return quoted ?? "";
    return ticked !== undefined ? `$(${ticked})` : match === "#" ? "\\#" : " ; ";
  });
  try {
    return parse(flat, (name) => `$${name}`).flatMap((token): Token[] => {
      if (typeof token === "string") return [token];
      return "pattern" in token ? [token.pattern] : "op" in token ? [token] : [];
    });
  } catch {
    return flat.split(/\s+/); // The shell will refuse it too.
  }
}

function isPrefix(word: string): boolean {
  // An assignment passes on the exit code of a command in its value.
  return WRAPPERS.has(word) || (ASSIGNMENT.test(word) && !/\$\(|`/.test(word));
}

function begin(after: string, substituted: boolean, words: string[] = []): SimpleCommand {
  return { after, words, redirects: [], substituted };
}

function split(line: string): SimpleCommand[] {
  const plain = plainWords(line);
  if (plain && !plain.includes("") && !isPrefix(plain[0]!)) return [begin("", false, plain)];
  const stages: SimpleCommand[] = [];
  /** For each open bracket, the command that a substitution interrupted; undefined for a subshell. */
  const open: (SimpleCommand | undefined)[] = [];
  let stage = begin("", false);
  let previous: Token = "";
  for (const token of [...plain ?? tokens(line), { op: ";" }]) {
    if (typeof token === "string") {
      if (typeof previous !== "string" && /[<>]$|>&/.test(previous.op)) {
        if (!/^(\d|\/dev\/null)$/.test(token)) stage.redirects.push(previous.op + token);
      } else if (token && (stage.words.length > 0 || !isPrefix(token))) stage.words.push(token);
    } else if (token.op === "<(" || (token.op === "(" && String(previous).endsWith("$"))) {
      open.push(stage);
      stage = begin("", true);
    } else if (token.op === "(") open.push(undefined);
    else if (!/[<>]/.test(token.op)) {
      const ended = stage.words.length > 0;
      if (ended) stages.push(stage);
      const after = token.op === ")" ? ";" : token.op;
      const outer = token.op === ")" ? open.pop() : undefined;
      stage = outer ?? begin(ended || after !== ";" ? after : stage.after, stage.substituted);
    }
    previous = token;
  }
  return stages;
}

/** Splits a shell line into its simple commands, and looks inside `sh -c`. */
export function simpleCommandsOf(line: string, depth = 0): SimpleCommand[] {
  const stages = split(line);
  if (!stages.some(({ words }) => SHELLS.test(words[0]!))) return stages;
  return stages.flatMap((outer) => {
    const [flag = "", script = ""] = outer.words.slice(-2);
    if (!SHELLS.test(outer.words[0]!) || !/^-[a-z]*c$/.test(flag) || depth > 4) return [outer];
    const settings = outer.words.length > 3 || flag !== "-c" ? `set ${outer.words.slice(1, -1).join(" ")}; ` : "";
    return simpleCommandsOf(settings + script, depth + 1).map((inner, at) =>
      at === 0 ? { ...inner, after: outer.after } : inner
    );
  });
}

/** The first operator, such as `&&` or `>`, that only a shell would obey. */
export function shellOperator(line: string): string | undefined {
  return tokens(line.trim()).find((token) => typeof token !== "string")?.op;
}
