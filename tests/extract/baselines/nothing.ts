// What it costs to start a compiled Deno program.
Deno.exit(0);
