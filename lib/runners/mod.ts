// What running a check needs of the runners.
export { endedWell, readTestOutput } from "./read_output.ts";
export { runnerEnvironment } from "./runners.ts";
