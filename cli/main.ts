// The command line: a file for each command in `commands/`, which parses, calls `lib/` and prints.
import { keepListening } from "../lib/system/interrupt.ts";
import { runCli } from "./run.ts";

keepListening();
Deno.exit(await runCli(Deno.args));
