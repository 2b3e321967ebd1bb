// The settings of linters, type checkers and coverage tools, whether a file or a command line gives them.
import { basename } from "node:path";
import { leavesOf } from "./leaves.ts";
import type { CheckStep } from "./check_steps.ts";

export interface ToolSetting {
  path: string;
  /** A setting keeps its tool and name when it moves to another file or becomes a flag. */
  tool: string;
  /** In lower case, with no dashes or underscores. */
  name: string;
  /** As it is written. */
  label: string;
  /** One item, where it is a list. */
  value: string;
  /** It gives the level of one rule. */
  isRule?: boolean;
}

/** Files that belong to one tool. */
const FILES: [RegExp, tool: string][] = [
  [/^[tj]sconfig.*\.json$/, "tsc"],
  [/^(\.eslintrc(\.\w+)?|eslint\.config\.\w+|\.eslintignore)$/, "eslint"],
  [/^\.oxlintrc\.json$/, "oxlint"],
  [/^biome\.jsonc?$/, "biome"],
  [/^\.?ruff\.toml$/, "ruff"],
  [/^\.flake8$/, "flake8"],
  [/^\.?pylintrc(\.toml)?$/, "pylint"],
  [/^\.?mypy\.ini$/, "mypy"],
  [/^pyrightconfig\.json$/, "pyright"],
  [
    /^(\.coveragerc|\.(c8|nyc)rc(\.\w+)?|\.?codecov\.ya?ml|\.?tarpaulin\.toml|\.?(test)?coverage\.(ya?ml|ini|cfg|toml))$/,
    "coverage",
  ],
  [/^\.golangci\.\w+$/, "golangci"],
  [/^\.?clippy\.toml$/, "clippy"],
  [/^\.?pytest\.(ini|toml)$/, "pytest"],
  [/^build\.gradle(\.kts)?$/, "gradle"],
];

/** Files that several tools share. The keys that lead to a setting, joined by dots, say whose it is. */
const SHARED =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.cfg|tox\.ini|Cargo\.toml|pom\.xml|(jest|vitest|vite)\.config\.\w+)$/;
const SECTIONS: [RegExp, tool: string][] = [
  [
    /^(tool\.)?coverage\b|^(c8|nyc)\.|(^|\.)coverage(Threshold|PathIgnorePatterns)?(\.|$)|\.limit\.minimum$/,
    "coverage",
  ],
  [/^(tool\.)?ruff\.(?!format)/, "ruff"],
  [/^(tool\.)?flake8\./, "flake8"],
  [/^(tool\.)?pylint\b/, "pylint"],
  [/^(tool\.)?mypy\b/, "mypy"],
  [/^tool\.(based)?pyright\./, "pyright"],
  [/^(tool[.:])?pytest\./, "pytest"],
  [/^(eslintConfig|eslintIgnore|xo)\b/, "eslint"],
  [/^compilerOptions\./, "tsc"],
  [/^lint\./, "deno"],
  [/^(workspace\.)?lints\./, "clippy"],
  [
    /^project\..*\.(fail(s?On\w+)|haltOnFailure|testFailureIgnore|skipTests|(checkstyle|jacoco|spotbugs|pmd)\.skip)$/,
    "maven",
  ],
];

/** A pattern of files that are held to less than the product is. */
export const FOR_TESTS = /(^|[^a-z])(tests?|specs?|bench(es|marks?)?)([^a-z]|$)|\.config\./i;
const LISTS = /^(extend)?(ignores?|select|exclude|omit|disable|enable|perfileignores|(dis|en)ableerrorcode)$/;

export function holdsSettings(path: string): boolean {
  return SHARED.test(basename(path)) || FILES.some(([names]) => names.test(basename(path)));
}

const plain = (label: string): string =>
  label.toLowerCase().replace(/^-+(cov-|test-coverage-|coverage\.thresholds\.)?|[-_]/g, "");

function settingsOf(path: string, tool: string, label: string, value: string): ToolSetting[] {
  const name = plain(label).replace(/^extend(?=...)/, "");
  const items = LISTS.test(name) ? value.split(/[\s,]+/) : name === "filterwarnings" ? value.split("\n") : [value];
  return items.filter(Boolean).map((item) => ({ path, tool, name, label, value: item.trim() }));
}

export function settingsInData(path: string, data: unknown): ToolSetting[] {
  const owner = FILES.find(([names]) => names.test(basename(path)))?.[1];
  return leavesOf(data).flatMap(({ keys, value, holders }): ToolSetting[] => {
    if (value === "-Werror") return settingsOf(path, "javac", value, "true");
    const tool = owner ?? SECTIONS.find(([section]) => section.test(keys.join(".")))?.[1];
    const label = keys.at(-1);
    if (!tool || !label) return [];
    const scopes = [
      ...keys.filter((key) => /[*/]/.test(key) && !holders.some(({ rules }) => rules)),
      ...holders.flatMap(({ files, path, module }) => files ?? path ?? module ?? []),
    ].filter((scope) => typeof scope === "string");
    if (scopes.length > 0 && scopes.every((scope) => FOR_TESTS.test(scope))) return [];
    // A library that ships no types is named in a section of its own.
    if (plain(label) === "ignoremissingimports" && keys.some((key) => /^(overrides$|mypy-)/.test(key))) return [];
    const rule = label === "level" ? keys.at(-2)! : label;
    const isRule = /^(eslint|oxlint|biome|clippy)$/.test(tool)
      ? keys.slice(tool === "biome" || tool === "clippy" ? 0 : -2, -1).some((key) => /^(rules|lints)$/.test(key)) &&
        !/^(recommended|priority)$/.test(rule)
      : tool === "pyright" && /^(report|typeCheckingMode)/.test(label);
    if (isRule) return [{ path, tool, name: plain(rule), label: rule, value, isRule }];
    const list = keys.find((key) => /^(extend)?perfileignores$|^exclu(derules|sions)$/.test(plain(key)));
    if (list && !/^(linters|paths)$/.test(label) && tool === "golangci") return [];
    return settingsOf(path, tool, list ?? label, value);
  });
}

/** The levels that a Rust file sets for its whole crate or module, as in `#![deny(missing_docs)]`. */
export function settingsInRust(path: string, text: string): ToolSetting[] {
  return [...text.matchAll(/^#!\[(deny|forbid|warn)\(([\w\s:,]*)\)\]/gm)].flatMap(([, level, rules]) =>
    (rules!.match(/\w+(?![\w:])/g) ?? []).map((rule) => clippyRule(path, rule, level!))
  );
}

function clippyRule(path: string, rule: string, level: string): ToolSetting {
  return { path, tool: "clippy", name: plain(rule), label: rule, value: level, isRule: true };
}

const FAMILIES: Record<string, string> = { "c8": "coverage", "nyc": "coverage", "golangci-lint": "golangci" };
const CLIPPY_LEVELS: Record<string, string> = { D: "deny", F: "forbid", W: "warn", A: "allow" };

/** The flags of a step, as the settings that they stand for. */
export function settingsInFlags({ path, tool: command, purpose, args }: CheckStep): ToolSetting[] {
  const program = command.replace(/^cargo /, "").split(" ")[0]!;
  return args.flatMap((arg, n): ToolSetting[] => {
    const next = args[n + 1]?.startsWith("-") ? undefined : args[n + 1];
    const [, label, attached] = /^(--[\w.-]+|-[A-Z](?=[a-z]|$)|-race)=?(.+)?$/s.exec(arg) ?? [];
    if (!label) return [];
    const given = attached ?? next;
    if (program === "clippy") {
      const level = CLIPPY_LEVELS[label.slice(1)] ?? /^--(deny|forbid|warn|allow)$/.exec(label)?.[1];
      const rule = given?.replace("clippy::", "");
      return level && rule ? [clippyRule(path, rule, level)] : [];
    }
    if (label === "-D" && given) {
      return settingsOf(path, "maven", given.replace(/=.*/, ""), given.split("=")[1] ?? "true");
    }
    const tool = purpose === "coverage" || /^--(test-)?cov/.test(label) ? "coverage" : FAMILIES[program] ?? program;
    if (label === "-W") return settingsOf(path, tool, "filterwarnings", given ?? "");
    const takesNext = LISTS.test(plain(label)) || /pattern$/.test(label) ||
      /^([\d.]+|true|false)$/.test(next ?? "");
    return settingsOf(path, tool, label, attached ?? (takesNext ? next : undefined) ?? "true");
  });
}
