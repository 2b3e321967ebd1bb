/** A failure that the user has to fix, so it is shown without a stack trace. */
export abstract class ExpectedError extends Error {
  abstract readonly exitCode: number;
  /** The honest next step. */
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

/** Bad input or usage: exit 2, and no record changes. */
export class InputError extends ExpectedError {
  override readonly name: string = "InputError";
  readonly exitCode: number = 2;
}

/** A step that `lc` understood and will not record: exit 1. */
export class Refusal extends ExpectedError {
  override readonly name: string = "Refusal";
  readonly exitCode: number = 1;
}

const SIGNAL_EXITS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** Ctrl-C, SIGTERM or SIGHUP arrived while a command ran, and the command has been ended. */
export class Interrupted extends ExpectedError {
  override readonly name: string = "Interrupted";
  readonly exitCode: number;

  constructor(signal: keyof typeof SIGNAL_EXITS) {
    super(`Stopped by ${signal}`);
    this.exitCode = SIGNAL_EXITS[signal];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
