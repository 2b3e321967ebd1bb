import { noOpReason } from "./no_op.ts";
import { type SimpleCommand, simpleCommandsOf } from "./syntax.ts";

/** A command before the real one that cannot change its result, or that only sets a variable. */
function isPreamble(stage: SimpleCommand, next: SimpleCommand | undefined): boolean {
  if (next?.after !== ";" && next?.after !== "&&") return false;
  return !stage.substituted && stage.redirects.length === 0 &&
    /^(export|set|true|:|echo|printf)$/.test(stage.words[0]!);
}

function keyOf(stages: readonly SimpleCommand[]): string {
  let key = "";
  for (let at = 0; at < stages.length; at++) {
    const stage = stages[at]!;
    if (isPreamble(stage, stages[at + 1])) continue;
    key += `${key && stage.after}\0${stage.words.join("\0")}\0${stage.redirects.join("\0")}\0`;
  }
  return key.replaceAll("\0./", "\0");
}

/** What can be told about a proof without running it. It is parsed on first use, which a status never has. */
export class Proof {
  readonly command: string;
  #parsed: { key: string; noOp: string | undefined } | undefined;

  constructor(command: string) {
    this.command = command;
  }

  /** The same for two commands that differ only in spacing, quoting, comments or variable prefixes. */
  get key(): string {
    return this.#parse().key;
  }

  /** Why it evidently proves nothing. */
  get noOp(): string | undefined {
    return this.#parse().noOp;
  }

  #parse(): { key: string; noOp: string | undefined } {
    if (this.#parsed) return this.#parsed;
    const stages = simpleCommandsOf(this.command);
    return this.#parsed = { key: keyOf(stages), noOp: noOpReason(stages) };
  }
}
