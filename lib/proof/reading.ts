// Commands that look at code and never run it.
import { posix } from "node:path";
import { simpleCommandsOf } from "./syntax.ts";

const READS_TEXT =
  /^(!|\[\[?|test|[ef]?grep|rg|ag|cat|head|tail|wc|ls|stat|diff|cmp|sort|uniq|cut|tr|jq|yq|cd|echo|true|exit)$/;

const ANALYSES = new RegExp(
  "(^|[ /])(" + [
    "ruff|flake8|pyflakes|pylint|pycodestyle|mypy|pyright|black|isort|bandit",
    "eslint|oxlint|biome|prettier|standard|xo|tsc|deno (check|lint|fmt)",
    "gofmt|staticcheck|golangci-lint|go (vet|build)|rustfmt|cargo (check|clippy|build|fmt|doc)|javac|checkstyle",
    "(npm|pnpm|yarn|bun|make|deno)( run| task)? (lint|typecheck|format|fmt)\\S*",
  ].join("|") + ")( |$)",
);

function commandsIn(line: string): string[][] {
  return simpleCommandsOf(line).map(({ words }) => words[0] === "!" && words.length > 1 ? words.slice(1) : words);
}

function readsText([program = "", ...args]: string[]): boolean {
  return READS_TEXT.test(posix.basename(program)) ||
    (program === "git" && /^(grep|ls-files|diff)$/.test(args[0] ?? ""));
}

/** Whether a shell line is made of `grep`, `test -f` and the like alone. */
export function onlyReadsText(line: string): boolean {
  // What a substitution inside quotes runs cannot be told.
  return !/\$\(|`/.test(line) && commandsIn(line).every(readsText);
}

/** Whether a shell line runs a linter, a type checker or a compiler, and nothing else that could run code. */
export function onlyAnalyses(line: string): boolean {
  const others = commandsIn(line).filter((words) => !readsText(words));
  return others.length > 0 && others.every((words) => ANALYSES.test(words.slice(0, 4).join(" ")));
}

export function cannotRunCode(line: string): boolean {
  return onlyReadsText(line) || onlyAnalyses(line);
}
