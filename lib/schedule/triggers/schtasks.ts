import { Buffer } from "node:buffer";
import { join } from "node:path";
import { escapeXml as xml } from "../../report/escape.ts";
import { InputError } from "../../errors.ts";
import { remove, writeAtomic } from "../../system/files.ts";
import { runTool } from "../../system/programs.ts";
import { registryFolder } from "../registry.ts";
import { control, PERIOD_MINUTES, type Scheduler, type Trigger } from "./trigger.ts";

export const schtasks: Scheduler = {
  render,
  async install(trigger) {
    const file = join(registryFolder(), `${trigger.id}.xml`);
    writeAtomic(file, Buffer.from(`\ufeff${render(trigger)}`, "utf16le"));
    try {
      await control("schtasks", ["/create", "/tn", trigger.id, "/xml", file, "/f"]);
    } finally {
      remove(file);
    }
    return `the scheduled task ${trigger.id}`;
  },
  async uninstall(id) {
    if (await isInstalled(id)) await control("schtasks", ["/delete", "/tn", id, "/f"]);
  },
  isInstalled,
};

async function isInstalled(id: string): Promise<boolean> {
  return (await runTool("schtasks", ["/query", "/tn", id])).exit === 0;
}

/** A word as a Windows program splits it from its command line. */
function windowsWord(word: string): string {
  const [variable] = /%\w+%|\$\(Arg\d+\)/.exec(word) ?? [];
  if (variable) {
    throw new InputError(`Cannot put "${word}" in a task: Task Scheduler would expand ${variable}`);
  }
  return /[\s"]/.test(word) ? `"${word.replace(/(\\*)("|$)/g, "$1$1$2").replaceAll('"', '\\"')}"` : word;
}

function render({ title, argv, minutes, limitSeconds }: Trigger): string {
  const [command, ...args] = argv.map(windowsWord);
  const triggers = minutes.filter((minute) => minute < PERIOD_MINUTES).map((minute) =>
    `    <TimeTrigger>
      <Repetition><Interval>PT${PERIOD_MINUTES}M</Interval></Repetition>
      <StartBoundary>2020-01-01T00:${String(minute).padStart(2, "0")}:00</StartBoundary>
    </TimeTrigger>`
  );
  return `<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo><Description>${xml(title)}</Description></RegistrationInfo>
  <Triggers>
${triggers.join("\n")}
  </Triggers>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT${limitSeconds}S</ExecutionTimeLimit>
  </Settings>
  <Actions>
    <Exec>
      <Command>${xml(command!)}</Command>
      <Arguments>${xml(args.join(" "))}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}
