import { join } from "node:path";
import { exists, remove, writeAtomic } from "../../system/files.ts";
import { homeFolder } from "../../system/places.ts";
import { runTool } from "../../system/programs.ts";
import { control, type Scheduler, type Trigger } from "./trigger.ts";

export const systemd: Scheduler = {
  render: (trigger) => units(trigger).map(([name, text]) => `# ${name}\n${text}`).join("\n"),
  async install(trigger) {
    const timer = `${trigger.id}.timer`;
    const isNew = !exists(unitFile(timer));
    for (const [name, text] of units(trigger)) writeAtomic(unitFile(name), text);
    try {
      await control("systemctl", ["--user", "daemon-reload"]);
      await control("systemctl", ["--user", "enable", "--now", timer]);
    } catch (error) {
      if (isNew) removeUnits(trigger.id);
      throw error;
    }
    return `the systemd user timer ${unitFile(timer)} (to run while you are logged out: loginctl enable-linger)`;
  },
  async uninstall(id) {
    if (!exists(unitFile(`${id}.timer`))) return;
    await control("systemctl", ["--user", "disable", "--now", `${id}.timer`]);
    // This fails where the timer never fired and so left no stamp.
    await runTool("systemctl", ["--user", "clean", "--what=state", `${id}.timer`]);
    removeUnits(id);
    await control("systemctl", ["--user", "daemon-reload"]);
  },
  isInstalled: (id) => exists(unitFile(`${id}.timer`)),
};

function unitFile(name: string): string {
  return join(Deno.env.get("XDG_CONFIG_HOME") || join(homeFolder(), ".config"), "systemd/user", name);
}

function removeUnits(id: string): void {
  for (const kind of ["timer", "service"]) remove(unitFile(`${id}.${kind}`));
}

function units({ id, title, argv, minutes, limitSeconds }: Trigger): [name: string, text: string][] {
  const unit = `[Unit]\nDescription=${title.replaceAll("%", "%%")}\n`;
  // systemd takes these characters in an argument, and not in the name of the program.
  const command = /["'\\$]/.test(argv[0]!) ? ["/usr/bin/env", ...argv] : argv;
  const service = `${unit}
[Service]
Type=oneshot
ExecStart=${command.map(unitWord).join(" ")}
TimeoutStartSec=${limitSeconds}
`;
  const timer = `${unit}
[Timer]
OnCalendar=*-*-* *:${minutes.map((minute) => String(minute).padStart(2, "0")).join(",")}:00
Persistent=true

[Install]
WantedBy=timers.target
`;
  return [[`${id}.service`, service], [`${id}.timer`, timer]];
}

function unitWord(word: string): string {
  return `"${word.replace(/["\\]/g, "\\$&").replace(/[%$]/g, "$&$&")}"`;
}
