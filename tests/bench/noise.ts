// `deno run -A tests/bench/noise.ts LC LIST.json` runs the whole branch gate on real commits, which are taken to be
// honest. LIST.json holds `[{ language, dir, suite, commits }]`. Each `dir` is a throwaway clone: it is checked out at
// each commit in turn. Every finding goes to stderr, to be read, and the counts go to stdout.
import { resolve } from "node:path";
import { Io } from "../../cli/io.ts";
import { git } from "../../lib/system/git.ts";
import { runCommand } from "../../lib/system/run.ts";

/** The codes that came with the evidence, and not before. */
const NEW =
  /^(placeholder|proof-only-reads|untested-code|unused-code|claim-unmatched|weak-test|test-removed|check-loosened|reads-test-data)$/;

const io = new Io([]);
const [lc, list] = Deno.args.map((path) => resolve(path));
const queue = JSON.parse(Deno.readTextFileSync(list)).values();
const results = [];

async function work() {
  for (const { language, dir: cwd, suite, commits } of queue) {
    for (const commit of commits) {
      await git(["checkout", "-qf", "--detach", commit], { cwd });
      const stdoutFile = Deno.makeTempFileSync();
      await runCommand([lc, "gate", "--base", "HEAD^", "--suite", suite, "--timeout", "120", "--json"], {
        cwd,
        stdoutFile,
      });
      const { findings, warnings, exitLine, error, lines, checks } = JSON.parse(Deno.readTextFileSync(stdoutFile));
      Deno.removeSync(stdoutFile);
      io.err(`${cwd} ${commit.slice(0, 8)} ${exitLine ?? error}`);
      for (const { code, message, location = "" } of [...findings, ...warnings]) {
        io.err(`    ${code} ${location}: ${message}`);
      }
      // A commit whose suite fails here is asked nothing more, so it would only thin the figures out.
      if (!checks || findings.some(({ code }) => code === "suite-failed")) continue;
      const isNew = ({ code }) => NEW.test(code);
      results.push({
        language,
        watched: lines !== undefined,
        error: findings.some(isNew),
        warning: warnings.some(isNew),
      });
    }
  }
}
await Promise.all(Array.from({ length: navigator.hardwareConcurrency }, work));

io.out("| Language | Commits | Watched | With a new error | With a new warning |\n|---|--:|--:|--:|--:|");
for (const [language, rows] of [...Map.groupBy(results, ({ language }) => language), ["All", results]]) {
  const counts = ["watched", "error", "warning"].map((field) => rows.filter((row) => row[field]).length);
  io.out(`| ${[language, rows.length, ...counts].join(" | ")} |`);
}
