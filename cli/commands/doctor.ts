import { type Define, describe } from "../command.ts";
import { jsonFlag } from "../job_flags.ts";

const COLOURS = { ok: undefined, note: "yellow", problem: "red" } as const;

export const define: Define = (command, io) => {
  describe(command, "Check the set-up: which hooks are configured, and which have really fired", "lc doctor")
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
