// This folder is the command line: it reads the arguments, calls `lib/`, and prints the result.
import { keepListening } from "../lib/system/interrupt.ts";
import { runCli } from "./run.ts";

keepListening();
Deno.exit(await runCli(Deno.args));
