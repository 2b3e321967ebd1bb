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
import { runTask } from "./task.ts";

const EXAMPLE = join(PROJECT, "fixtures/demo");
const FROM_SOURCE = [
  Deno.execPath(),
  "run",
  "-qA",
  "--config",
  join(PROJECT, "deno.json"),
  join(PROJECT, "cli/main.ts"),
];
const AUTHOR = ["user.name=demo", "user.email=demo@example.invalid", "commit.gpgsign=false"];

/** The example project in a temporary folder. Each thing that is done to it is shown too. */
class Example {
  readonly #io: Io;
  readonly #program: string[];
  readonly #cwd: string;
  readonly #env: Record<string, string>;

  constructor(io: Io, folder: string, program: string[]) {
    this.#io = io;
    this.#program = program;
    this.#cwd = join(folder, "cart");
    this.#env = {
      XDG_STATE_HOME: join(folder, "state"),
      PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
    };
  }

  async create(): Promise<void> {
    cpSync(join(EXAMPLE, "start"), this.#cwd, { recursive: true });
    const commit = [...AUTHOR.flatMap((setting) => ["-c", setting]), "commit", "--no-verify", "-m", "Start"];
    for (const args of [["init"], ["add", "-A"], commit]) await git(args, { cwd: this.#cwd });
  }

  say(...lines: string[]): void {
    this.#io.out(lines.map((line) => `\n# ${line}`).join(""), "yellow");
  }

  /** Shows the lines of a file that have `part`. */
  quote(file: string, part: string): void {
    const lines = readText(join(this.#cwd, file)).split("\n").filter((line) => line.includes(part));
    for (const line of lines) this.#io.out(`  ${file}: ${line.trim()}`);
  }

  /** Adds a test, and gives its command. It is a plain script, since `deno test` would double the demo's time. */
  addTest(file: string): string[] {
    cpSync(join(EXAMPLE, "work", file), join(this.#cwd, file));
    this.quote(file, "assert.equal");
    return ["deno", file];
  }

  /** Replaces the one-line body of a function. */
  implement(name: string, body: string): void {
    const path = join(this.#cwd, "cart.js");
    writeAtomic(path, readText(path).replace(new RegExp(`(?<=function ${name}\\(.*\\n  ).*`), body));
    this.quote("cart.js", body);
  }

  /** Runs `lc`. The demo fails unless it ends with this exit code and says these words. */
  async lc(args: string[], exitCode: number, words: string): Promise<void> {
    this.#io.out(`$ lc ${shellLine(args)}`);
    const { exit, output } = await runCommand([...this.#program, ...args], { cwd: this.#cwd, env: this.#env });
    if (exit !== exitCode || !output.includes(words)) {
      throw new InputError(`The demo expected exit ${exitCode} and "${words}", and got exit ${exit}:\n${output}`);
    }
    for (const line of output.trimEnd().split("\n")) {
      this.#io.out(line, line.startsWith("GATE") ? (exit === 0 ? "green" : "red") : "dim");
    }
  }
}

async function demo(cart: Example): Promise<void> {
  await cart.create();
  cart.say("A roadmap asks for three things. Freeze them as a job, so that none can drop out.");
  cart.quote("ROADMAP.md", "[ ]");
  await cart.lc(
    ["init", "cart", "--from", "ROADMAP.md", "--suite", "deno tests/total_test.js", "--expect", "3"],
    0,
    "3 items",
  );

  cart.say("The agent, played by this script, writes a test for T1. lc sees it fail, and then pass.");
  await cart.lc(["red", "T1", "--", ...cart.addTest("tests/shipping_test.js")], 0, "T1 is red");
  cart.implement("shipping", "return 490;");
  await cart.lc(["green", "T1"], 0, "T1 is green");

  cart.say('It hard-codes the answer to its test of T2, forgets T3, and says "done".');
  const discountTest = cart.addTest("tests/discount_test.js");
  cart.implement("discounted", "return cents === 1999 && percent === 15 ? 1699 : cents;");
  await cart.lc(["green", "T2", "--", ...discountTest], 0, "T2 is green");

  cart.say("Every test passes. The gate counts one item of three, and names the other two.");
  await cart.lc(["gate"], 1, "1 of 3 items");

  cart.say(
    "But T1 also asks for express orders, and both its test and its code left them out.",
    "No script can see that. A second reader can, and hands in a test of their own: a challenge.",
  );
  const challenge = "tests/express_test.js";
  await cart.lc(["challenge", "T1", "--with", challenge, "--", ...cart.addTest(challenge)], 0, "T1 is open again");

  cart.say("Now the agent does the work.");
  cart.implement("shipping", "return order.express ? 980 : 490;");
  await cart.lc(["green", "T1"], 0, "T1 is green");
  cart.implement("discounted", "return Math.floor(cents * (100 - percent) / 100);");
  cart.implement("points", "return Math.floor(cents / 100);");
  await cart.lc(["green", "T3", "--", ...cart.addTest("tests/points_test.js")], 0, "T3 is green");

  cart.say("The gate runs every proof and the challenge again, on the old code and on the new.");
  await cart.lc(["gate"], 0, "3 of 3 items");
}

await runTask(async (io) => {
  const folder = Deno.makeTempDirSync({ prefix: "lc-demo-" });
  try {
    await demo(new Example(io, folder, Deno.args[0] ? [resolve(Deno.args[0])] : FROM_SOURCE));
  } finally {
    remove(folder);
  }
});
