import type { JunitCase, JunitFailure, JunitSuite } from "../../junit.ts";
import type { Sighting } from "../scan.ts";
import { findingsInLines } from "./lines.ts";

/** ESLint, Ruff, Biome and the formatters modelled on them call a case `org.eslint.no-unused-vars`. */
const PACKAGE = /^org\.(?:\w*[lh]int|ruff|biome)(?:\.|$)/;
/** What a linter calls its suite. */
const LINTER = /^(?:\w+lint|ruff|flake8|rubocop|mypy|shellcheck|bandit)$/i;
const PLACE = /^(?<path>\S+\.\w+):(?<line>\d{1,9}):\d+$/;

/** A linter writes a case for each finding, and none for what it no longer finds. */
export function isLinterSuite({ path, package: packageName = "", cases, neverRepeats }: JunitSuite): boolean {
  if (neverRepeats || cases.some(({ outcome }) => outcome === "skipped")) return false;
  return PACKAGE.test(packageName) || LINTER.test(path[0] ?? "") ||
    cases.some(({ name, classname }) => PACKAGE.test(name) || PLACE.test(classname));
}

export function lintFinding({ message, body }: JunitFailure, test: JunitCase, suite: JunitSuite): Sighting[] {
  const rule = test.name.replace(PACKAGE, "") || undefined;
  // golangci-lint puts the place before the message, and mypy puts all its output in one failure.
  const [placed] = findingsInLines(message);
  if (placed?.line) return [{ ...placed, rule }];
  const listed = PLACE.test(body) ? [] : findingsInLines(body);
  if (listed.some(({ line }) => line)) return listed;
  const place = (PLACE.exec(test.classname) ?? PLACE.exec(body))?.groups;
  const suiteName = suite.path.at(-1) ?? "";
  return [{
    rule,
    message: (message || body).split("\n", 1)[0] || test.name || "(no message)",
    path: place?.path ?? test.file ?? suite.file ??
      (/[./\\]/.test(suiteName) ? suiteName : test.classname || undefined),
    line: Number(place?.line ?? test.line ?? /^line (\d{1,9}), /.exec(body)?.[1]) || undefined,
  }];
}
