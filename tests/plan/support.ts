// A plan whose checks are shell lines, so that a job takes no test runner.
export const JOB = ".claude/loops/j";
export const SUITE = "test -f README";

export const boxes = (...claims) => `# Plan\n\n${claims.map((claim) => `- [ ] ${claim}\n`).join("")}`;

export async function layOut(p, plan) {
  p.write("README", "A shop\n");
  p.write("PLAN.md", plan);
  await p.commit();
}

export const freeze = (p, ...flags) =>
  p.lc("init", "j", "--from", "PLAN.md", "--mode", "done", "--suite", SUITE, ...flags);

export async function start(p, plan, ...flags) {
  await layOut(p, plan);
  return freeze(p, ...flags);
}

export async function deliver(p, id) {
  await p.lc("red", id, "--", `test -f ${id}.txt`);
  p.write(`${id}.txt`, "done\n");
  await p.lc("green", id);
}

export const remaining = async (p) => (await p.json("status")).remaining.map(({ id }) => id);
