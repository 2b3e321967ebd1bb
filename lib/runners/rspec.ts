import { blocks, type NamedTest, type Runner, tally, upTo } from "./runner.ts";

const SUMMARY = /^\d+ examples?, \d+ failures?(?:, \d+ [a-z ]+){0,3}$/;
const SECTION = /^(Pending|Failures|Finished in)\b(?::| \d)/;
const ENTRY = /^ {2}\d+\) (.*)$/;
const FRAME = /^\s*# (\S[^:]*\.rb):\d+/;
const RERUN = /^rspec '?(\S[^:[]*)[:[][^#]*# (.*)$/;
const NOT_LOADED = /^(?:An error occurred (?:while loading (.+?)\.(?: - |$)|in an? .*)|While loading (\S+) )/;

export const rspec: Runner = {
  name: "rspec",
  isSummary: (line) => SUMMARY.test(line),
  read({ before, summary, after }) {
    const [failures, skipped] = [tally(summary, "failure", "failures"), tally(summary, "pending")];
    const sections = new Map(blocks(before, SECTION).map(({ heading, body }) => [heading[1], body]));
    const entries = (section: string) => blocks(sections.get(section) ?? [], ENTRY);
    const reruns = after.map((line) => RERUN.exec(line)).filter((match) => match !== null);
    const tests = [
      ...entries("Failures").map(({ heading, body }, at): NamedTest => ({
        name: heading[1]!,
        parents: [],
        file: reruns[at]?.[2] === heading[1] ? reruns[at]![1] : specIn(body),
        status: "failed",
        detail: readDetail(body),
      })),
      ...entries("Pending").map(({ heading, body }): NamedTest => (
        { name: heading[1]!, parents: [], file: specIn(body), status: "skipped" }
      )),
      ...blocks(before, NOT_LOADED).map(({ heading: [line, loaded, file = loaded], body }): NamedTest => (
        { name: file ?? line!, parents: [], file, status: "failed", loadError: !!file, detail: readDetail(body) }
      )),
    ];
    return {
      passed: Math.max(0, tally(summary, "example", "examples") - failures - skipped),
      failed: failures + tally(summary, "error", "errors"),
      skipped,
      tests,
    };
  },
};

function specIn(lines: string[]): string | undefined {
  return lines.flatMap((line) => FRAME.exec(line)?.[1] ?? []).findLast((path) => path.endsWith("_spec.rb"));
}

/** RSpec quotes the line that failed first, and puts an error's class on a line of its own. */
function readDetail(body: string[]): string[] {
  const quoted = body.findIndex((line) => /^\s*Failure\/Error:/.test(line));
  const lines = body.slice(quoted + 1);
  const source = body[quoted]?.endsWith("Failure/Error:") ? upTo(lines, /^$/).length : 0;
  const said = lines.slice(lines[source] === "" ? source : 0).filter((line) => !/^\s+\(compared using /.test(line));
  const at = said.findIndex(Boolean);
  const isClass = /^\s*[A-Z][\w:]*:$/.test(said[at] ?? "");
  return isClass ? [`${said[at]} ${said[at + 1]?.trim()}`, ...said.slice(at + 2)] : said;
}
