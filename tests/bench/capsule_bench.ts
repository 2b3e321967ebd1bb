import { compare, compareMemory } from "./measure.ts";

const VERBS = ["overwrites", "deletes", "moves", "renames", "uploads"];
const GUARD = '[ -e "$out" ] && { echo kept; continue; }';

/** A command of about 150 lines, and a capsule of ten promises that uses every kind of check. */
function writeCapsule(p, folder) {
  const vows = VERBS.map((verb) => `This command never ${verb} a file of ${folder}.`);
  const steps = Array.from(
    { length: 30 },
    (_, n) => `## Step ${n}\n\nRead part ${n} of the **manifest**. Note what it lists.\n`,
  );
  const head = ["# Command", ...vows, "It takes at most 5 rows of `plan.tsv`.", `\`\`\`sh\n${GUARD}\n\`\`\``];
  p.write(`${folder}/command.md`, [...head, ...steps, "Write the output."].join("\n\n"));
  const checks = [
    { exists: true },
    ...vows.map((states) => ({ states })),
    { guard: GUARD, before: "Write the output" },
    { require: "plan\\.tsv" },
    { forbid: "--force" },
    { limit: "(\\d+) rows", max: 5 },
  ];
  const promises = checks.map((check, n) => ({ id: `PG-${n + 1}`, checks: [check] }));
  p.write(`${folder}/capsule.jsonc`, JSON.stringify({ files: { runtime: "command.md" }, promises }));
}

export default async function (p) {
  for (const size of [10, 100]) for (let n = 0; n < size; n++) writeCapsule(p, `${size}/c${n}`);
  return [
    await compare({
      name: "`lc verify`, 100 capsules of ten promises",
      against: "10 capsules",
      most: 12,
      rounds: 5,
      work: () => p.lc("verify", "100"),
      baseline: () => p.lc("verify", "10"),
    }),
    await compareMemory(p, "`lc verify`, 100 capsules", ["verify", "100"], ["verify", "10"]),
  ];
}
