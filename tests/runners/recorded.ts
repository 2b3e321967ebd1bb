import { join } from "node:path";
import { readTestOutput } from "../../lib/runners/read_output.ts";
import { FIXTURES } from "../support/project.ts";

export const recording = (name) => Deno.readTextFileSync(join(FIXTURES, "runners/output", `${name}.txt`));
export const read = (output) => readTestOutput(output, "/project");
export const counts = ({ passed, failed, skipped }) => [passed, failed, skipped];
export const withStatus = (report, wanted) => report.tests.filter(({ status }) => status === wanted);
export const ids = (report, status) => withStatus(report, status).map(({ id }) => id).sort();
