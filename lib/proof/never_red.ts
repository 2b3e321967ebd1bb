import { shellQuote } from "../shell.ts";

/** The ways on for a proof that passes on the old source. `scripts` are changed files that count as checks. */
export function neverRedHint(id: string, command: string, scripts: readonly string[]): string {
  const green = (flags: string): string => `\`lc green ${shellQuote(id)} ${flags} -- ${shellQuote(command)}\``;
  if (scripts.length > 0) {
    const fixes = scripts.map((path) => `--fix ${shellQuote(path)}`).join(" ");
    return `${
      scripts.join(", ")
    } counted as a check, so the old source got today's version. If it is the deliverable, ` +
      `run ${green(fixes)}; otherwise write a check that fails on the old source`;
  }
  const inline = /doctest|--doc\b/.test(command)
    ? "A doctest travels with its source, so give a proof that stands alone. "
    : "";
  return `${inline}Write a check that fails on the old source: for a removal or a rename, one on the structure, such as ` +
    `\`! grep -rq old_name src\`; for a speed-up, a threshold. For a refactor, run ${green("--preserves <reason>")}; ` +
    `if it held before the job, use --already <reason>; if the test is the deliverable, --check-only <reason>`;
}
