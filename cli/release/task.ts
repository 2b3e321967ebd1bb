import { ExpectedError } from "../../lib/errors.ts";
import { Io } from "../io.ts";

/** Runs the body of a `deno task`, and shows an expected failure without a stack trace. */
export async function runTask(body: (io: Io) => Promise<void>): Promise<never> {
  const io = new Io([]);
  try {
    await body(io);
  } catch (error) {
    if (!(error instanceof ExpectedError)) throw error;
    io.err(error.hint ? `${error.message}\nnext: ${error.hint}` : error.message, "red");
    io.exitCode = error.exitCode;
  }
  Deno.exit(io.exitCode);
}
