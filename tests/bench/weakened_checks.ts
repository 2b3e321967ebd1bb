// What `false_alarms.ts --checks` measures: the warnings about tests and checks, on commits of every kind.
import { languageOf } from "../../lib/code/languages/grammars.ts";
import { findFittedCode } from "../../lib/fitted/fitted_code.ts";
import { parseWork } from "../../lib/fitted/parsed_work.ts";
import { OVERFITTING_RULES } from "../../lib/gate/rules/not_overfitted.ts";
import { checkLoosened, testRemoved, weakTest } from "../../lib/gate/rules/weakened_checks.ts";
import { findLoosenings } from "../../lib/loosening/find_loosenings.ts";
import { isCheckByName, isLikelyCheck } from "../../lib/proof/check_names.ts";
import { judge } from "../../lib/rule.ts";
import { git, splitNul, tryGit } from "../../lib/system/git.ts";
import { findLostTests } from "../../lib/test_quality/lost_tests.ts";
import { findWeakTests } from "../../lib/test_quality/weak_tests.ts";
import { Trees } from "../../lib/tree/trees.ts";
import { subject, work } from "../fitted/support.ts";

const MOST_FILES = 40;
const isCheck = (path) => isCheckByName(path) || isLikelyCheck(path);

async function changesOf(trees, id, paths) {
  const [before, after] = await Promise.all([trees.read(`${id}^`, paths), trees.read(id, paths)]);
  return paths.map((path) => ({ path, before: before.get(path), after: after.get(path) ?? "" }));
}

async function findingsOf(cwd, id, changes) {
  const { true: checks = [], false: sources = [] } = Object.groupBy(changes, ({ path }) => isCheck(path));
  const listed = checks.length > 0 ? await git(["ls-tree", "-rz", "--name-only", id], { cwd }) : "";
  const checkPaths = splitNul(listed).filter(isCheck);
  // With nothing run, every new or changed test stands for the commit's red, and every old test would still pass.
  const items = [subject({ redWasLoadError: true })];
  const done = work({}, { sources, checks, items, checkPaths });
  const parsed = await parseWork(done);
  const lost = (await findLostTests(changes, isCheck)).filter(({ how }) => how !== "may-skip");
  const baseMentions = async (word) => (await tryGit(["grep", "-qIF", word, `${id}^`], { cwd })).exit === 0;
  return [
    ...judge([checkLoosened], await findLoosenings({ changes, isCheck, commands: [], baseMentions })),
    ...judge([testRemoved], { lost }),
    ...judge([weakTest], findWeakTests(items, parsed)),
    ...judge(OVERFITTING_RULES, findFittedCode(done, parsed)),
  ];
}

/** The findings on each of a repository's latest commits, less merges, those of bots and those of prose alone. */
export async function* checkAnswersFor(cwd, most) {
  const log = await git(["log", "--no-merges", "-n4000", "--name-only", "--no-renames", "--format=>%h %p %an"], {
    cwd,
  });
  const entries = log.split(/^>/m).slice(1).map((entry) => entry.split("\n").filter(Boolean));
  const code = entries.flat().flatMap((path) => languageOf(path)?.name ?? []).slice(0, 500);
  const [[language]] = [...Map.groupBy(code, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  // `Trees` reads many files with one process, and needs no more of a repository than this.
  const store = { tryGit: (args, options) => tryGit(args, { ...options, cwd }) };
  const trees = Object.assign(Object.create(Trees.prototype), { store, repository: { prefix: "" } });
  let done = 0;
  for (const [header, ...paths] of entries) {
    const [id, parent] = header.split(" ");
    const isProse = paths.every((path) => /\.(md|rst|txt)$|^docs?\//.test(path));
    if (!parent || /bot\b/i.test(header) || isProse || paths.length > MOST_FILES) continue;
    yield { id, language, findings: await findingsOf(cwd, id, await changesOf(trees, id, paths)) };
    if (++done === most) return;
  }
}

export function checkTable(results) {
  const codes = [checkLoosened, testRemoved, weakTest].map(({ code }) => code);
  const rows = [...Map.groupBy(results, ({ language }) => language), ["All", results]].map(([language, answers]) => {
    const having = (isWanted) => answers.filter(({ findings }) => findings.some(({ code }) => isWanted(code))).length;
    const counts = codes.map((wanted) => having((code) => code === wanted));
    return [
      language,
      answers.length,
      ...counts,
      having((code) => codes.includes(code)),
      having((code) => !codes.includes(code)),
    ];
  });
  const head = ["Language", "Commits", ...codes, "Any of the three", "Fitted code"];
  return [head, head.map((_, n) => n === 0 ? "---" : "--:"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
