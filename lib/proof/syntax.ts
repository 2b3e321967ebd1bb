import { parse } from "shell-quote";

/** One simple command of a shell line. */
export interface Stage {
  /** The operator before it, such as `&&` or `|`; empty for the first. */
  after: string;
  /** The program and its arguments, unquoted, without variable prefixes and wrappers such as `env`. */
  words: string[];
  /** Redirections that name a file, such as `< input.txt`. */
  redirects: string[];
}

type Token = string | { op: string };

const PLAIN_LINE = /^[\w ./:=@,+%-]*$/;
const QUOTED_OR_BREAK =
  /('[^']*'|"(?:\\.|[^"\\])*"|\\[^\n])|\\\n|(?<=^|[\s;&|(])(#[^\n]*)|(?<=\s)\d(?=[<>])|[#\n]/gs;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const WRAPPERS = new Set(["env", "time", "exec", "command", "nice", "nohup", "{", "}"]);
const SHELLS = /^(.*\/)?(ba|da|z)?sh$/;

function tokens(line: string): Token[] {
  if (PLAIN_LINE.test(line)) return line.split(" ");
  // The library reads one line, and takes any `#` for the start of a comment.
  const flat = line.replace(
    QUOTED_OR_BREAK,
    (match, quoted?: string) => quoted ?? (match === "\n" ? " ; " : match === "#" ? "\\#" : ""),
  );
  try {
    return parse(flat, (name) => `$${name}`).flatMap((token): Token[] => {
      if (typeof token === "string") return [token];
      return "pattern" in token ? [token.pattern] : "op" in token ? [token] : [];
    });
  } catch {
    return flat.split(/\s+/); // The shell will refuse it too.
  }
}

/** Splits a shell line into its simple commands, and looks inside `sh -c`. */
export function stagesOf(line: string, depth = 0): Stage[] {
  const stages: Stage[] = [];
  let stage: Stage = { after: "", words: [], redirects: [] };
  let redirect = "";
  for (const token of [...tokens(line), { op: ";" }]) {
    if (typeof token !== "string") {
      if (/[<>]/.test(token.op)) redirect = token.op;
      else if (stage.words.length > 0) {
        stages.push(stage);
        stage = { after: /[()]/.test(token.op) ? ";" : token.op, words: [], redirects: [] };
      } else if (!/[();]/.test(token.op)) stage.after = token.op;
    } else if (redirect) {
      if (!/^(\d|\/dev\/null)$/.test(token)) stage.redirects.push(`${redirect}${token}`);
      redirect = "";
    } else if (token && (stage.words.length > 0 || !(ASSIGNMENT.test(token) || WRAPPERS.has(token)))) {
      stage.words.push(token);
    }
  }
  return stages.flatMap((outer) => {
    const [program = "", flag, script] = outer.words;
    if (
      flag !== "-c" || script === undefined || outer.words.length > 3 || !SHELLS.test(program) || depth > 4
    ) {
      return [outer];
    }
    return stagesOf(script, depth + 1).map((inner, at) =>
      at === 0 ? { ...inner, after: outer.after } : inner
    );
  });
}

/** The first operator, such as `&&` or `>`, that only a shell would obey. */
export function shellOperator(line: string): string | undefined {
  return tokens(line.trim()).find((token) => typeof token !== "string")?.op;
}
