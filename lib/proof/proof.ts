import { noOpReason } from "./no_op.ts";
import { stagesOf } from "./syntax.ts";

/** What can be told about a proof without running it. */
export interface Proof {
  command: string;
  /** The same for two commands that differ only in spacing, quoting, comments or variable prefixes. */
  key: string;
  /** Why it evidently proves nothing. */
  noOp: string | undefined;
}

export function readProof(command: string): Proof {
  const stages = stagesOf(command);
  const key = stages.map(({ after, words, redirects }) =>
    `${after}\0${words.join("\0")}\0${redirects.join("\0")}`
  );
  return { command, key: key.join("\0"), noOp: noOpReason(stages) };
}
