// The command line: a file for each command in `commands/`, which parses, calls `lib/` and prints.
import { runCli } from "./run.ts";

Deno.exit(await runCli(Deno.args));
