import { type Define, describe } from "../command.ts";
import { jsonFlag } from "../shared_flags.ts";

const COLOURS = { ok: undefined, note: "yellow", problem: "red" } as const;

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc doctor"],
    summary: "Check that lc and its hooks are set up, and that the hooks really run",
    details: "A hook can be configured and never run, as in a folder that the host does not trust. Run by an agent, " +
      "it also names what the agent's sandbox forbids. It runs no check of a job, and exits 1 on a problem.",
  })
    .addOption(jsonFlag())
    .action(async ({ json }) => {
      const [{ diagnose }, { SKILL }] = await Promise.all([
        import("../../lib/agent/doctor/doctor.ts"),
        import("../skill.ts"),
      ]);
      const health = diagnose({ skill: SKILL });
      io.exitCode = health.passed ? 0 : 1;
      if (json) return io.json(health);
      for (const { level, subject, message, hint } of health.checks) {
        io.out(`${level.padEnd(8)}${subject}: ${message}`, COLOURS[level]);
        if (hint) io.out(`        next: ${hint}`);
      }
    });
};
