// What the gate said in each scenario, kept in fixtures/gate/. `LC_RECORD=1 deno task test` writes it again.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { FIXTURES } from "./project.ts";

/** The text of one run of `lc gate`, without a runner's own output, which differs between its versions. */
export function transcriptOf(flags, { stderr }, p) {
  const text = stderr.split("\n").filter((line) => !line.startsWith("    |")).join("\n");
  return `$ ${["lc gate", ...flags].join(" ")}\n${text}`.replaceAll(p.scratch, "<scratch>").replace(
    /\b[0-9a-f]{12}\b/g,
    "<hash>",
  );
}

export function compareWithRecording(scenario, transcripts) {
  if (transcripts.length === 0) return;
  const path = join(FIXTURES, "gate", `${scenario.toLowerCase().match(/[a-z0-9]+/g).join("-")}.txt`);
  const text = transcripts.join("\n");
  if (!Deno.env.get("LC_RECORD")) return assert.equal(text, Deno.readTextFileSync(path));
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text);
}
