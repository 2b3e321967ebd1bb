// Which commands check a project, and what for.
import { basename } from "node:path";
import { simpleCommandsOf } from "../proof/syntax.ts";

/** `any` is a task runner or script, which may run any of the others. */
export type Purpose = "test" | "lint" | "types" | "coverage" | "format" | "audit" | "any";

/** One command that checks. */
export interface Checker {
  /** Such as `mypy`, `cargo clippy` or `task lint`. */
  tool: string;
  purpose: Purpose;
  /** The words after the tool. */
  args: string[];
  text: string;
  /** Its failure fails nothing. */
  isMuted: boolean;
}

const TOOLS: [Purpose, RegExp][] = [
  [
    "test",
    /^(pytest|unittest|jest|vitest|mocha|ava|tap|borp|tape|jasmine|gotestsum|rspec|ctest|bats|playwright test|node --test|(go|cargo|deno|bun|dotnet|mvnw?|gradlew?) test|cargo (nextest|miri))$/,
  ],
  [
    "lint",
    /^(eslint|oxlint|xo|standard|biome|stylelint|ruff( check)?|flake8|pylint|golangci-lint|staticcheck|golint|revive|shellcheck|rubocop|checkstyle|knip|go vet|cargo clippy|deno lint)$/,
  ],
  ["types", /^(tsc|tsgo|vue-tsc|tsd|tstyche|mypy|pyright|basedpyright|ty check|pyrefly|(deno|cargo) check)$/],
  ["coverage", /^(c8|nyc|coverage report|diff-cover|cargo (tarpaulin|llvm-cov))$/],
  ["format", /^(prettier|black|isort|gofmt|gofumpt|rustfmt|ruff format|(cargo|deno) fmt)$/],
  ["audit", /^(bandit|pip-audit|gosec|govulncheck|semgrep|codeql|(npm|pnpm|yarn|cargo) audit|cargo deny)$/],
  ["any", /^(tox|nox|pre-commit|prek|(mvnw?|gradlew?) (verify|check|build|install|package))$/],
];

const TASK_NAMES: [Purpose, RegExp][] = [
  ["types", /type-?check|\b(types?|typing|tsc|mypy|pyright)\b/],
  ["lint", /lint|\b(vet|clippy|ruff|checkstyle|spotbugs|pmd)\b/],
  ["format", /(format|fmt|prettier|spotless).?check|check.?(format|fmt)/],
  ["coverage", /\bcov(er(age)?)?\b|jacoco/],
  ["test", /\b(tests?|spec|e2e|unit)\b/],
  ["audit", /\baudit\b/],
  ["any", /\b(checks?|ci|verify|validate|all|qa)\b/],
];

/** What stands before the program that does the work. */
const LAUNCHER =
  /^(-.*|\+\w+|\$.*|npx|bunx|uvx?|pipx|poetry|pdm|hatch|pipenv|python[\d.]*|coverage|run|exec|dlx|x|sudo|cross-env|xvfb-run|then|do|if|\w+=.*)$/;
const TASK_RUNNER =
  /^(npm|pnpm|yarn|bun|deno|node|tsx|make|just|task|turbo|nx|run-[sp]|npm-run-all|(ba)?sh|mvnw?|gradlew?)$/;
const MANAGES_PACKAGES = /^(install|i|add|get|sync|update|component|binstall|uninstall|remove|rm|ls|list)$/;

function purposeBy(table: [Purpose, RegExp][], name: string): Purpose | undefined {
  return table.find(([, names]) => names.test(name))?.[0];
}

/** The purpose that the name of a task, a hook or an action gives away. */
export function purposeOfName(name: string): Purpose | undefined {
  if (/(^|[^a-z])(auto)?(fix|watch)$/i.test(name)) return undefined;
  return purposeBy(TOOLS, name) ?? purposeBy(TASK_NAMES, name.toLowerCase().replaceAll("_", "-"));
}

/** Many linters also format, so one may take the place of a formatter, and the other way round. */
export function isSameJob(a: Purpose, b: Purpose): boolean {
  return a === b || [a, b].every((purpose) => purpose === "lint" || purpose === "format");
}

type Found = Pick<Checker, "tool" | "purpose" | "args">;

function checkersAmong(words: string[]): Found[] {
  const [first, ...rest] = words;
  if (first === undefined) return [];
  const program = basename(first).replace(/(?<=.)@.*/, "");
  const subcommands = /^(mvnw?|gradlew?|node)$/.test(program)
    ? rest
    : rest.filter((word) => /^\w/.test(word)).slice(0, 1);
  for (const tool of [...subcommands.map((word) => `${program} ${word}`), program]) {
    const purpose = purposeBy(TOOLS, tool);
    if (!purpose) continue;
    // `c8 --lines 90 node --test` is two checks.
    const wrapped = purpose === "coverage"
      ? rest.findIndex((word) => /^(node|npm|mocha|ava|tape?|jest)$/.test(word))
      : -1;
    const own = {
      tool: tool.replace(/^(mvn|gradle)w/, "$1"),
      purpose,
      args: wrapped < 0 ? rest : rest.slice(0, wrapped),
    };
    return [own, ...wrapped < 0 ? [] : checkersAmong(rest.slice(wrapped))];
  }
  if (rest[0] === "--version" || MANAGES_PACKAGES.test(rest.find((word) => !word.startsWith("-")) ?? "")) return [];
  // `npx -p typescript tsc`, `uv run --with pytest pytest`.
  if (/^(-p|--package|--with|--from|--python|--group|--extra)$/.test(first)) return checkersAmong(rest.slice(1));
  if (LAUNCHER.test(first) || first === "$(MAKE)") return checkersAmong(rest);
  const isRunner = TASK_RUNNER.test(program);
  const direct = isRunner && !/^(make|just|task|npm)$/.test(program) ? checkersAmong(rest) : [];
  if (direct.length > 0) return direct;
  const names = isRunner
    ? rest.filter((word) => /^[\w./]/.test(word) && `${program} ${word}` !== "npm ci")
    : /\.(sh|py|[cm]?[jt]s)$|^\.\//.test(first)
    ? [first]
    : [];
  return names.flatMap((name) => {
    const purpose = purposeOfName(basename(name));
    return purpose ? [{ tool: `task ${basename(name)}`, purpose, args: [] }] : [];
  });
}

/** The checks that a shell script runs. */
export function checkersIn(script: string, isMuted = false): Checker[] {
  const lines = script.replace(/\$\{\{.*?\}\}/g, "$$VALUE").replace(/"(\$\([^"]*\))"/g, "$1").replace(/\\\r?\n/g, " ")
    .split(/\r?\n/);
  return lines.flatMap((line) => {
    const stages = simpleCommandsOf(line.trim());
    return stages.flatMap(({ words }, n) => {
      const fallback = stages.slice(n + 1).findLast(({ after }) => after === "||" || after === ";");
      const isExcused = /^(true|:|echo .*|exit 0)$/.test(fallback?.words.join(" ") ?? "") &&
        (fallback!.after === "||" || fallback!.words[0] !== "echo");
      return checkersAmong(words).map((found) => ({
        ...found,
        text: words.join(" "),
        isMuted: isMuted || isExcused || words.some((word) => /^--(exit-zero|issues-exit-code=0)$/.test(word)),
      }));
    });
  });
}
