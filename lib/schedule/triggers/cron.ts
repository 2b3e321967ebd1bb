import { Buffer } from "node:buffer";
import { join } from "node:path";
import { InputError } from "../../errors.ts";
import { shellQuote } from "../../shell.ts";
import { withLock } from "../../system/lock.ts";
import { runTool } from "../../system/programs.ts";
import { registryFolder } from "../registry.ts";
import { control, type Scheduler, type Trigger } from "./trigger.ts";

/** What Vixie cron and BusyBox say of a user with no table. Any other failure must not pass for an empty one. */
const NO_TABLE = /no crontab for|can't open '[^']*': No such file/i;

export const cron: Scheduler = {
  render,
  async install(trigger) {
    await editTable((table) => {
      const others = without(table, trigger.id);
      const lineEnd = others === "" || others.endsWith("\n") ? "" : "\n";
      return others + lineEnd + Buffer.from(render(trigger)).toString("latin1");
    });
    return `an entry in your crontab, marked ${trigger.id}`;
  },
  uninstall: (id) => editTable((table) => without(table, id)),
  async isInstalled(id) {
    const table = await readTable();
    return entryOf(id).exec(table)?.groups?.entry !== undefined;
  },
};

function render({ id, title, argv, minutes, log }: Trigger): string {
  const times = `${minutes.length === 60 ? "*" : minutes.join(",")} * * * *`;
  const command = `${argv.map(cronWord).join(" ")} >>${cronWord(log)} 2>&1`;
  return `# ${id}: ${title.replaceAll("%", "\\%")}\n${times} ${command}\n`;
}

/**
 * `\%` stands outside the quotes, where it means the same to a cron that unescapes it and to one that leaves
 * it to the shell. Each backslash is quoted alone, because some crons read two in a row as one.
 */
function cronWord(word: string): string {
  return word.split(/([%\\])/).filter(Boolean).map((part) => part === "%" ? "\\%" : shellQuote(part)).join(
    "",
  );
}

/** The marker, and the line below it if that is still ours. */
function entryOf(id: string): RegExp {
  return new RegExp(`(?<=^|\n)# ${id}: [^\n]*\n?(?<entry>[^#\n][^\n]* schedule tick [^\n]*\n?)?`, "g");
}

function without(table: string, id: string): string {
  return table.replace(entryOf(id), "");
}

/** One character a byte, so that the user's lines go back exactly as they came. */
async function readTable(): Promise<string> {
  const { exit, bytes, stderr } = await runTool("crontab", ["-l"], { env: { LC_ALL: "C" } });
  if (exit === 0) return Buffer.from(bytes).toString("latin1");
  if (NO_TABLE.test(stderr)) return "";
  throw new InputError(
    `Cannot read your crontab, so it was left alone: ${stderr.trim() || `exit ${exit}`}`,
    "Fix that, or choose another scheduler with --via",
  );
}

function editTable(edit: (table: string) => string): Promise<void> {
  return withLock(join(registryFolder(), "crontab.lock"), async () => {
    const table = await readTable();
    const edited = edit(table);
    if (edited !== table) await control("crontab", ["-"], { stdin: Buffer.from(edited, "latin1") });
  });
}
