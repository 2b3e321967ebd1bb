import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTestOutput } from "../../lib/runners/read_output.ts";
import { FIXTURES } from "../support/project.ts";
import { RECORDINGS } from "./recordings.ts";

export const recording = (name) => Deno.readTextFileSync(join(FIXTURES, "runners/output", `${name}.txt`));
export const read = (output, surroundings) => readTestOutput(output, "/project", surroundings);
export const counts = ({ passed, failed, skipped }) => [passed, failed, skipped];
export const withStatus = (report, wanted) => report.tests.filter(({ status }) => status === wanted);
export const ids = (report, status) => withStatus(report, status).map(({ id }) => id).sort();

/** Reads a recording with the command that made it, beside the files of its project. */
export function readRecording(name) {
  const [project, commands] = Object.entries(RECORDINGS).find(([, commands]) => name in commands);
  const place = (path) => join(FIXTURES, "runners/projects", project, path);
  return read(recording(name), {
    command: commands[name],
    read: (path) => existsSync(place(path)) ? Deno.readTextFileSync(place(path)) : undefined,
  });
}
