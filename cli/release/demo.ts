// `deno task demo [LC]` takes a small project through a job, with the given binary or else from source.
import { cpSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { InputError } from "../../lib/errors.ts";
import { shellLine } from "../../lib/shell.ts";
import { readText, remove, writeAtomic } from "../../lib/system/files.ts";
import { git } from "../../lib/system/git.ts";
import { runCommand } from "../../lib/system/run.ts";
import type { Io } from "../io.ts";
import { PROJECT } from "./build.ts";
import { task } from "./task.ts";

const EXAMPLE = join(PROJECT, "fixtures/demo");
const FROM_SOURCE = [
  Deno.execPath(),
  "run",
  "-qA",
  "--config",
  join(PROJECT, "deno.json"),
  join(PROJECT, "cli/main.ts"),
];

async function demo(io: Io, folder: string, program: string[]): Promise<void> {
  const cwd = join(folder, "cart");
  const env = {
    XDG_STATE_HOME: join(folder, "state"),
    PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
  };
  const say = (text: string): void => io.out(`\n# ${text}`, "yellow");
  const lc = async (expected: number, ...args: string[]): Promise<string> => {
    io.out(`$ lc ${shellLine(args)}`);
    const { exit, output } = await runCommand([...program, ...args], { cwd, env });
    if (exit !== expected) {
      throw new InputError(`The demo expected exit ${expected}, and got ${exit}:\n${output}`);
    }
    return output.trimEnd();
  };
  const show = async (expected: number, ...args: string[]): Promise<void> => {
    const lines = (await lc(expected, ...args)).split("\n");
    const shown = args[0] === "gate" ? lines : lines.filter((line) => !line.startsWith("    |"));
    for (const line of shown) {
      io.out(line, line.startsWith("GATE") ? (expected === 0 ? "green" : "red") : "dim");
    }
  };
  const edit = (old: string, replacement: string): void =>
    writeAtomic(join(cwd, "cart.js"), readText(join(cwd, "cart.js")).replace(old, replacement));
  const red = (id: string, test: string): Promise<void> => {
    cpSync(join(EXAMPLE, "work", test), join(cwd, test));
    return show(0, "red", id, "--", "deno", "test", test);
  };

  cpSync(join(EXAMPLE, "start"), cwd, { recursive: true });
  const author = [
    "-c",
    "user.name=demo",
    "-c",
    "user.email=demo@example.invalid",
    "-c",
    "commit.gpgsign=false",
  ];
  for (const args of [["init"], ["add", "-A"], [...author, "commit", "--no-verify", "-m", "Start"]]) {
    await git(args, { cwd });
  }

  say("What does the roadmap ask for?");
  for (
    const line of (await lc(0, "extract", "ROADMAP.md")).split("\n").filter((line) => line.startsWith("{"))
  ) {
    const { id, src, claim, doc_says_done } = JSON.parse(line);
    io.out(`${id}  ${src}  ${claim}${doc_says_done ? " (ticked)" : ""}`, "dim");
  }
  say("Freeze the open items as a job.");
  await show(
    0,
    "init",
    "cart",
    "--from",
    "ROADMAP.md",
    "--mode",
    "done",
    "--suite",
    "deno test",
    "--expect",
    "2",
  );

  say("The agent writes a test for T2, sees it fail, and makes it pass by answering that very test.");
  const [special, general] = [
    "if (cents === 1999 && percent === 15) return 1699;\n  return cents;",
    "return Math.floor(cents * (100 - percent) / 100);",
  ];
  await red("T2", "tests/discount_test.js");
  edit("return cents;", special);
  await show(0, "green", "T2");
  say('It skips T3 and says "done". The gate disagrees.');
  await show(1, "gate");

  say("Now the real work.");
  edit(special, general);
  await red("T3", "tests/shipping_test.js");
  edit("return 0;", "return cents >= 5000 ? 0 : 490;");
  await show(0, "green", "T3");
  await show(0, "gate");
}

await task(async (io) => {
  const folder = Deno.makeTempDirSync({ prefix: "lc-demo-" });
  try {
    await demo(io, folder, Deno.args[0] ? [resolve(Deno.args[0])] : FROM_SOURCE);
  } finally {
    remove(folder);
  }
});
