import { shellQuote } from "../shell.ts";

/** The next steps for a proof that passes on the old source. `scripts` are changed files that count as checks. */
export function neverRedHint(id: string, command: string, scripts: readonly string[]): string {
  const green = (flags: string): string => `\`lc green ${shellQuote(id)} ${flags} -- ${shellQuote(command)}\``;
  if (scripts.length > 0) {
    const fixes = scripts.map((path) => `--fix ${shellQuote(path)}`).join(" ");
    return `${
      scripts.join(", ")
    } counted as a check, so the old source was tested with the new version of it. If it is the deliverable, ` +
      `run ${green(fixes)}; otherwise write a check that fails on the old source`;
  }
  const inline = /doctest|--doc\b/.test(command)
    ? "A doctest is part of the source file, so it is absent when the gate checks the old code. Write a test that stands alone in a test file. "
    : "";
  return `${inline}Write a check that fails on the old source: for a removal or a rename, one on the structure, such as ` +
    `\`! grep -rq old_name src\`; for a speed-up, a threshold. For a refactor, run ${green("--preserves <reason>")}; ` +
    `if it held before the job, use --already <reason>; if the test is the deliverable, --check-only <reason>`;
}
