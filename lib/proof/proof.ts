import { noOpReason } from "./no_op.ts";
import { type Stage, stagesOf } from "./syntax.ts";

/** What can be told about a proof without running it. */
export interface Proof {
  command: string;
  /** The same for two commands that differ only in spacing, quoting, comments or variable prefixes. */
  key: string;
  /** Why it evidently proves nothing. */
  noOp: string | undefined;
}

/** A command before the real one that cannot change its result, or that only sets a variable. */
function isPreamble(
  { words: [program = ""], redirects, substituted }: Stage,
  next: Stage | undefined,
): boolean {
  const standsAlone = !substituted && redirects.length === 0 && (next?.after === ";" || next?.after === "&&");
  return standsAlone && /^(export|set|true|:|echo|printf)$/.test(program);
}

export function readProof(command: string): Proof {
  const stages = stagesOf(command);
  const key = stages.filter((stage, at) => !isPreamble(stage, stages[at + 1]))
    .map(({ after, words, redirects }, at) =>
      `${at > 0 ? after : ""}\0${words.join("\0")}\0${redirects.join("\0")}`
    );
  return { command, key: key.join("\0").replaceAll("\0./", "\0"), noOp: noOpReason(stages) };
}
