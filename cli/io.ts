import type { Finding } from "../lib/finding.ts";
import { hintForJob } from "../lib/job_hint.ts";
import { writeAll } from "../lib/system/files.ts";
import { printable, quoteLines, shorten } from "../lib/words.ts";

const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 } as const;
export type Colour = keyof typeof COLOURS;
type Stream = Pick<typeof Deno.stdout, "writeSync" | "isTerminal">;
export type Streams = Record<"stdout" | "stderr", Stream>;

const CLEAR_LINE = "\r\x1b[K";

/** A command's link to its caller. Results go to stdout and messages to stderr, and text stays text in both. */
export class Io {
  /** The words after `--`. */
  readonly trailing: string[];
  /** What the process exits with, unless the command throws. */
  exitCode = 0;
  wroteResult = false;
  /** The job that was named, which the commands in hints then have to name too. */
  job: string | undefined;
  readonly #streams: Streams;
  #progressShown = false;

  constructor(trailing: string[], streams: Streams = Deno) {
    this.trailing = trailing;
    this.#streams = streams;
  }

  get outIsTerminal(): boolean {
    return this.#streams.stdout.isTerminal();
  }

  /** The terminal's width. */
  get columns(): number {
    const onTerminal = this.outIsTerminal || this.#streams.stderr.isTerminal();
    return onTerminal && Deno.consoleSize().columns || 100;
  }

  /** A line of result. */
  out(text: string, colour?: Colour): void {
    this.raw(`${paint(this.#streams.stdout, text, colour)}\n`);
  }

  /** A line of message. */
  err(text: string, colour?: Colour): void {
    this.#write(this.#streams.stderr, `${paint(this.#streams.stderr, text, colour)}\n`);
  }

  json(value: unknown): void {
    this.raw(`${JSON.stringify(value)}\n`);
  }

  /** Output for a program, written as it is. */
  raw(content: string | Uint8Array): void {
    this.wroteResult = true;
    this.#write(this.#streams.stdout, content);
  }

  /** A hint whose commands can be pasted. */
  next(hint: string): string {
    return `next: ${hintForJob(hint, this.job)}`;
  }

  /** A finding or a warning: its cause, what shows it, and the next step. */
  finding(
    { code, id, message, hint, location, detail }: Finding,
    level: "error" | "warning" = "error",
  ): void {
    const place = location ? ` (${location})` : "";
    this.err(
      `${level}[${code}] ${id ? `${id}: ` : ""}${message}${place}`,
      level === "error" ? "red" : "yellow",
    );
    if (detail) this.err(quoteLines(detail), "dim");
    this.err(`    ${this.next(hint)}`);
  }

  /** What is going on now, on one line that the next output replaces. Silent in a pipe. */
  readonly progress = (text: string): void => {
    if (!this.#streams.stderr.isTerminal()) return;
    this.#write(this.#streams.stderr, paint(this.#streams.stderr, shorten(printable(text), this.columns - 1), "dim"));
    this.#progressShown = true;
  };

  #write(stream: Stream, content: string | Uint8Array): void {
    if (this.#progressShown) {
      this.#progressShown = false;
      this.#write(this.#streams.stderr, CLEAR_LINE);
    }
    try {
      writeAll(stream, typeof content === "string" ? new TextEncoder().encode(content) : content);
    } catch (error) {
      // `| head` has seen enough, or messages have nowhere to go; the exit code still has to be the true one.
      if (!(error instanceof Deno.errors.BrokenPipe) && stream !== this.#streams.stderr) throw error;
    }
  }
}

function paint(stream: Stream, text: string, colour?: Colour): string {
  const plain = printable(text);
  return colour && !Deno.noColor && stream.isTerminal() ? `\x1b[${COLOURS[colour]}m${plain}\x1b[0m` : plain;
}
