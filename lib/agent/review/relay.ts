// In a reviewer's copy, `lc challenge` only leaves a request, and `lc review` runs and records it. So a reviewer
// needs to write nowhere but in its copy, as a sandbox demands, and ending it can never cut a record short.
import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { ExpectedError, InputError, Interrupted, Refusal } from "../../errors.ts";
import type { ChallengeStep } from "../../steps/challenge.ts";
import { StoredFormat } from "../../stored.ts";
import { sleep, stopwatch, within } from "../../system/clock.ts";
import { exists, listFolder, makeFolder, readText, remove, writeAtomic } from "../../system/files.ts";
import { findUp } from "../../system/places.ts";

const MAILBOX = ".lc-review";
const POLL_MS = 50;
const UNANSWERED_MS = 60_000;

const RequestSchema = v.object({ id: v.string(), command: v.string(), with: v.array(v.string()), cwd: v.string() });
const REQUEST = new StoredFormat(1, RequestSchema);

export type Request = v.InferOutput<typeof RequestSchema>;
type Answer = { step: ChallengeStep } | { message: string; hint?: string; exitCode: number };

/** The mailbox of the reviewer's copy that `cwd` lies in, if it lies in one. */
export function mailboxAround(cwd: string): string | undefined {
  const root = findUp(cwd, [MAILBOX, ".git"]);
  return root && exists(join(root, MAILBOX)) ? join(root, MAILBOX) : undefined;
}

/** Hands a challenge to the `lc review` that made this copy, and waits for its answer. */
export async function relay(mailbox: string, request: Request): Promise<ChallengeStep> {
  const name = join(mailbox, crypto.randomUUID());
  REQUEST.write(`${name}.request`, request);
  for (const waited = stopwatch(); !exists(`${name}.answer`); await sleep(POLL_MS)) {
    if (!exists(mailbox) || (exists(`${name}.request`) && waited() > UNANSWERED_MS)) {
      throw new InputError("The `lc review` that made this copy has ended", "Run `lc review` again, in the project");
    }
  }
  const answer: Answer = JSON.parse(readText(`${name}.answer`));
  if ("step" in answer) return answer.step;
  throw new (answer.exitCode === 1 ? Refusal : InputError)(answer.message, answer.hint);
}

async function answerTo(path: string, handle: (request: Request) => Promise<ChallengeStep>): Promise<Answer> {
  try {
    const { stored } = REQUEST.open(path);
    remove(path);
    return { step: await handle(stored) };
  } catch (error) {
    if (!(error instanceof ExpectedError) || error instanceof Interrupted) throw error;
    remove(path);
    return { message: error.message, hint: error.hint, exitCode: error.exitCode };
  }
}

/** Starts a reviewer, and answers the requests in its copy until it has ended. */
export async function withRelay<T>(
  root: string,
  handle: (request: Request) => Promise<ChallengeStep>,
  start: () => Promise<T>,
): Promise<T> {
  const mailbox = join(root, MAILBOX);
  makeFolder(mailbox);
  const reviewer = start();
  const ended = reviewer.then(() => true, () => true);
  const answering = new Map<string, Promise<void>>();
  const failures: unknown[] = [];
  while (!await within(POLL_MS, ended)) {
    for (
      const { name } of listFolder(mailbox).filter(({ name }) => /^[\w-]+\.request$/.test(name) && !answering.has(name))
    ) {
      const path = join(mailbox, name);
      const answered = answerTo(path, handle).then((answer) => {
        if (exists(mailbox)) writeAtomic(path.replace(/request$/, "answer"), JSON.stringify(answer));
      });
      answering.set(
        name,
        answered.catch((error) => {
          failures.push(error);
          remove(mailbox);
        }),
      );
    }
  }
  await Promise.all(answering.values());
  if (failures.length > 0) throw failures[0];
  return reviewer;
}
