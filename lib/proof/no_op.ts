import type { SimpleCommand } from "./syntax.ts";

/** Programs whose exit code says nothing about the project. */
const IDLE = new Set([
  "true",
  ":",
  "false",
  "echo",
  "printf",
  "exit",
  "sleep",
  "pwd",
  "date",
  "whoami",
  "set",
]);
/** Programs that succeed on any input, and so hide the failure of what is piped into them. */
const SINKS = new Set(["tail", "head", "cat", "tee", "wc", "uniq", "cut", "tr"]);

const programOf = ({ words }: SimpleCommand): string => words[0]!.replace(/^(\/usr)?\/bin\//, "");

function succeeds(stage: SimpleCommand): boolean {
  const program = programOf(stage);
  return program === "exit" ? stage.words[1] === "0" : IDLE.has(program) && program !== "false";
}

function isIdle(stage: SimpleCommand): boolean {
  const program = programOf(stage);
  if (program === "ls") return stage.words.slice(1).every((word) => word.startsWith("-"));
  // `exit $(…)` and `exit "$status"` pass on a real result.
  if (program === "exit") return /^\d*$/.test(stage.words[1] ?? "");
  return program === "cd" || IDLE.has(program);
}

/** Why a command evidently proves nothing, or undefined where only running it can tell. */
export function noOpReason(stages: readonly SimpleCommand[]): string | undefined {
  if (stages.every(isIdle)) return "its result does not depend on the project";
  const last = stages.at(-1)!;
  if (last.substituted || stages.length === 1) return undefined;
  const earlier = stages.slice(0, -1);
  if (earlier.some((stage) => programOf(stage) === "exit" && !succeeds(stage))) return undefined;
  const settings = earlier.filter((stage) => programOf(stage) === "set").flatMap(({ words }) => words).join(
    " ",
  );
  const stopsOnError = / -\w*e|errexit/.test(settings);
  if (
    succeeds(last) &&
    (last.after === "||" || (last.after === ";" && !stopsOnError))
  ) {
    return `"${last.after} ${last.words.join(" ")}" hides its failure`;
  }
  if (last.after === "|" && SINKS.has(programOf(last)) && !settings.includes("pipefail")) {
    return `"| ${programOf(last)}" hides its failure`;
  }
  return undefined;
}
