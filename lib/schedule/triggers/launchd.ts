import { join } from "node:path";
import { escapeXml as xml } from "../../report/escape.ts";
import { exists, remove, writeAtomic } from "../../system/files.ts";
import { homeFolder } from "../../system/places.ts";
import { runTool } from "../../system/programs.ts";
import { control, type Scheduler, type Trigger } from "./trigger.ts";

export const launchd: Scheduler = {
  render,
  async install(trigger) {
    const file = agentFile(trigger.id);
    await uninstall(trigger.id);
    writeAtomic(file, render(trigger));
    try {
      await control("launchctl", ["bootstrap", `gui/${Deno.uid()}`, file]);
    } catch (error) {
      remove(file);
      throw error;
    }
    return `the launchd agent ${file}`;
  },
  uninstall,
  isInstalled: (id) => exists(agentFile(id)),
};

function agentFile(id: string): string {
  return join(homeFolder(), "Library/LaunchAgents", `${id}.plist`);
}

async function uninstall(id: string): Promise<void> {
  // This fails where the agent is not loaded, which is the aim.
  await runTool("launchctl", ["bootout", `gui/${Deno.uid()}/${id}`]);
  remove(agentFile(id));
}

function render({ id, title, argv, minutes, log }: Trigger): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${id}</string>
  <key>ServiceDescription</key><string>${xml(title)}</string>
  <key>ProgramArguments</key>
  <array>
${argv.map((word) => `    <string>${xml(word)}</string>`).join("\n")}
  </array>
  <key>StartCalendarInterval</key>
  <array>
${minutes.map((minute) => `    <dict><key>Minute</key><integer>${minute}</integer></dict>`).join("\n")}
  </array>
  <key>RunAtLoad</key><true/>
  <key>WorkingDirectory</key><string>/</string>
  <key>StandardOutPath</key><string>${xml(log)}</string>
  <key>StandardErrorPath</key><string>${xml(log)}</string>
</dict>
</plist>
`;
}
