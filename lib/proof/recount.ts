import { runCommand } from "../system/run.ts";
import { stripEscapes, tail } from "../words.ts";

/** What a command that counts the source said: the last integer that it printed, or why there is none. */
export type Recount = { command: string } & ({ count: number } | { problem: string; output: string });

export async function recount(command: string, cwd: string, argv?: string[]): Promise<Recount> {
  const { exit, output } = await runCommand(argv ?? command, { cwd });
  // Digits inside a word, as in "5 plan2.md", are no count.
  const last = stripEscapes(output).split(/[\s:=()]+/).findLast((word) => /^\d+[.,]?$/.test(word));
  if (exit === 0 && last !== undefined) return { command, count: parseInt(last) };
  return { command, problem: exit === 0 ? "printed no integer" : `exited ${exit}`, output: tail(output) };
}
