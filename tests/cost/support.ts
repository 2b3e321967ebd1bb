// Counts how often `lc` runs a project's commands.

/** The command, with a note of each run. */
export const counted = (p, command) => `echo run >> '${p.scratch}/runs'; ${command}`;

/** Runs `lc` with `--json`, and gives its answer with the number of counted runs. */
export async function withRuns(p, ...args) {
  p.write("../runs", "");
  const result = await p.json(...args);
  return { ...result, runs: p.read("../runs").split("\n").length - 1 };
}

export async function freeze(p, claims, suite, ...flags) {
  p.write("PLAN.md", `# Plan\n\n${claims.map((claim) => `- [ ] ${claim}\n`).join("")}`);
  await p.commit();
  await p.lc("init", "j", "--from", "PLAN.md", "--mode", "done", "--suite", suite, ...flags);
}
