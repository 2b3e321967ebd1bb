import { HOST_NAMES, type HostName } from "../lib/agent/hosts.ts";
import type { Installation, InstallOptions } from "../lib/agent/install/install.ts";
import { Argument, type Command } from "./command.ts";
import type { Io } from "./io.ts";
import { jsonFlag } from "./shared_flags.ts";
import { printWarnings } from "./step_output.ts";

const DONE = { create: "created", update: "updated", remove: "removed" } as const;

/** The arguments and the output that `lc install` and `lc uninstall` share. */
export function defineInstaller(
  command: Command,
  io: Io,
  change: (options: InstallOptions) => Installation,
  closingLine: (host: HostName, changed: boolean) => string,
): void {
  command
    .addArgument(new Argument("<host>", "the program that runs the agent").choices(HOST_NAMES))
    .option("--user", "use your home folder, for all your projects, instead of this project")
    .option("--dry-run", "list what would change, and change nothing")
    .option("--force", "also replace or remove the pages of the skill that you have edited")
    .addOption(jsonFlag())
    .action(async (host, { json, ...flags }) => {
      const { SKILL } = await import("./skill.ts");
      const done = change({ ...flags, host, skill: SKILL });
      printWarnings(done.warnings, io);
      if (json) return io.json(done);
      for (const { action, path } of done.changes) {
        io.out(`${flags.dryRun ? `would ${action}` : DONE[action]} ${path}`);
      }
      io.out(flags.dryRun ? "Nothing was changed" : closingLine(host, done.changes.length > 0));
    });
}
