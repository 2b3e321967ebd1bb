import { noOpReason } from "./no_op.ts";
import { type Stage, stagesOf } from "./syntax.ts";

/** A command before the real one that cannot change its result, or that only sets a variable. */
function isPreamble(
  { words: [program = ""], redirects, substituted }: Stage,
  next: Stage | undefined,
): boolean {
  const standsAlone = !substituted && redirects.length === 0 && (next?.after === ";" || next?.after === "&&");
  return standsAlone && /^(export|set|true|:|echo|printf)$/.test(program);
}

/** What can be told about a proof without running it. It is parsed on first use, which a status never has. */
export class Proof {
  readonly command: string;
  #parsed: Stage[] | undefined;

  constructor(command: string) {
    this.command = command;
  }

  /** The same for two commands that differ only in spacing, quoting, comments or variable prefixes. */
  get key(): string {
    let key = "";
    for (const [at, stage] of this.#stages.entries()) {
      if (isPreamble(stage, this.#stages[at + 1])) continue;
      key += `${key && stage.after}\0${stage.words.join("\0")}\0${stage.redirects.join("\0")}\0`;
    }
    return key.replaceAll("\0./", "\0");
  }

  /** Why it evidently proves nothing. */
  get noOp(): string | undefined {
    return noOpReason(this.#stages);
  }

  get #stages(): Stage[] {
    return this.#parsed ??= stagesOf(this.command);
  }
}
