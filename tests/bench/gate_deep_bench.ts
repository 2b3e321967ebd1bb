import { time } from "./measure.ts";

/** The lines that the last commit wrote in its source, as Stryker's `--mutate` takes them. */
async function changedRanges(p, cwd) {
  const diff = await p.sh("git diff -U0 HEAD~1 -- '*.js' '*.ts' ':!*test*' ':!*spec*'", { cwd });
  return diff.split(/^\+\+\+ b\//m).slice(1).flatMap((part) =>
    Array.from(
      part.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))? @@/gm),
      ([, from, length = 1]) => [Number(from), Number(length)],
    )
      .filter(([, length]) => length > 0).map(([from, length]) => `${part.split("\n")[0]}:${from}-${from + length - 1}`)
  );
}

/** Mutates the last commit of `project`, a checkout in which Stryker is installed and configured. */
export default async function (p, { project: cwd, suite = "npm test", say }) {
  if (!cwd) {
    say("gate_deep: left out, since it needs --project, a checkout with Stryker in it");
    return [];
  }
  const mutate = (await changedRanges(p, cwd)).join();
  let said;
  const stryker = await time(async () => {
    said = await p.sh(`node_modules/.bin/stryker run --concurrency 1 --mutate '${mutate}'`, { cwd });
  });
  const theirs = Number(/with (\d+) mutant/.exec(said)[1]);

  const gate = async (...flags) =>
    said = (await p.lc("gate", "--base", "HEAD~1", "--suite", suite, ...flags, { cwd })).stderr;
  await gate();
  const plain = await time(gate);
  const added = await time(() => gate("--deep-budget", "1000")) - plain;
  const ours = Number(/of (\d+) mutants? killed/.exec(said)[1]);
  return [{
    name: `What \`--deep\` adds to a gate, for each of ${ours} mutants`,
    against: `Stryker at concurrency 1, for each of ${theirs}`,
    most: 2,
    unit: "ms",
    value: added / ours,
    baseline: stryker / theirs,
  }];
}
