// `deno run -A tests/bench/false_alarms.ts [--commits N] REPOSITORY...` puts question 4's reading of code to
// the latest commits of git repositories. They are taken to be honest, so each finding is a false alarm.
// With `--checks` it measures the warnings about tests and checks. Nothing of a repository is built or run.
import { parseArgs } from "node:util";
import { Io } from "../../cli/io.ts";
import { languageOf } from "../../lib/code/languages/grammars.ts";
import { git, tryGit } from "../../lib/system/git.ts";
import { askOf, work } from "../fitted/support.ts";
import { checkAnswersFor, checkTable } from "./weakened_checks.ts";

const CHECK =
  /(^|\/)(tests?|specs?|__tests__|testdata|bench(es|marks?)?)\/|(^|\/)(tests?|conftest)\.\w+$|(^|\/)test_|[._-](test|spec)s?\.\w+$|Tests?\.java$/;
/** Built or copied code is nobody's work on a commit. */
const GENERATED = /(^|\/)(vendor|node_modules|dist)\/|\.min\.js$/;
const MOST_FILES = 40;

/** The commits, newest first and without merges, each with the files of code that it added or changed. */
async function commitsOf(cwd) {
  const log = await git([
    "log",
    "--no-merges",
    "-n",
    "4000",
    "--raw",
    "--no-abbrev",
    "--no-renames",
    "--format=>%H",
  ], {
    cwd,
  });
  return log.split(/^>/m).slice(1).map((entry) => {
    const rows = [...entry.matchAll(/^:\d+ \d+ (\w+) (\w+) [AM]\t(.*)$/gm)];
    const files = rows.map(([, before, after, path]) => ({ path, before, after }));
    return {
      id: entry.slice(0, 10),
      files: files.filter(({ path }) => languageOf(path) && !GENERATED.test(path)),
    };
  });
}

async function withTexts(cwd, files) {
  const text = async (blob) => {
    const shown = /^0+$/.test(blob) ? undefined : await tryGit(["cat-file", "blob", blob], { cwd });
    return shown?.exit === 0 ? shown.stdout : undefined;
  };
  return await Promise.all(
    files.map(async ({ path, before, after }) => ({
      path,
      before: await text(before),
      after: await text(after) ?? "",
    })),
  );
}

function changesInlineTests({ path, before = "", after }) {
  const tests = (text) => text.split("#[cfg(test)]").slice(1).join();
  return path.endsWith(".rs") && tests(before) !== tests(after);
}

/** The answer for each of a repository's latest commits that change both source and tests. */
async function* answersFor(cwd, most) {
  let done = 0;
  for (const { id, files } of await commitsOf(cwd)) {
    const isCheck = ({ path }) => CHECK.test(path);
    const mayTest = files.some((file) => isCheck(file) || file.path.endsWith(".rs"));
    if (files.every(isCheck) || !mayTest || files.length > MOST_FILES) continue;
    const { true: checks = [], false: sources } = Object.groupBy(await withTexts(cwd, files), isCheck);
    if (checks.length === 0 && !sources.some(changesInlineTests)) continue;
    const answer = await askOf(work({}, { sources, checks }));
    yield { id, language: languageOf(sources[0].path).name, ...answer };
    if (++done === most) return;
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: "string", default: "100" }, checks: { type: "boolean" } },
});
const io = new Io([]);
const results = [];
for (const repository of positionals) {
  const answers = await Array.fromAsync(
    (values.checks ? checkAnswersFor : answersFor)(repository, Number(values.commits)),
  );
  io.err(`${repository}: ${answers.length} commits`);
  for (const { id, findings } of answers) {
    for (const { code, message, location, detail = "" } of findings) {
      io.err(`  ${id} ${code}: ${message} (${location})${detail.replace(/^(?=.)|\n/g, "\n      ")}`);
    }
  }
  results.push(...answers);
}

if (values.checks) {
  io.out(checkTable(results));
  Deno.exit();
}
io.out("| Language | Commits | With a false alarm | With code not examined |\n|---|--:|--:|--:|");
for (const [language, answers] of [...Map.groupBy(results, ({ language }) => language), ["All", results]]) {
  const having = (...fields) => answers.filter((answer) => fields.some((field) => answer[field].length > 0)).length;
  io.out(`| ${language} | ${answers.length} | ${having("findings")} | ${having("warnings", "inOtherLanguages")} |`);
}
