import { answerHook } from "../../lib/agent/hook/answer.ts";
import { LIMITS } from "../../lib/limits.ts";
import { readStdinBytes } from "../../lib/system/stdin.ts";
import { type Define, describe } from "../command.ts";

const readPayload = (): Promise<Uint8Array> =>
  Deno.stdin.isTerminal() ? Promise.resolve(new Uint8Array()) : readStdinBytes(LIMITS.outputBytes);

// Nothing here may be a usage error: several hosts take exit 2 for a block, and would never let the agent stop.
export const define: Define = (command, io) => {
  describe(command, {
    examples: [`echo '{"session_id": "s-1", "cwd": "."}' | lc hook stop`],
    summary: "Answer a hook of an agent's host; `lc install` sets this up",
    details: "It reads the host's JSON on stdin, runs none of the job's checks, and always exits 0. The stop hook " +
      "holds only the session that last recorded a step on the job, until the gate has passed. It lets the " +
      "turn end if the job is paused, after five tries in which no item advanced, or on an error of its own. " +
      "LOOP_HOOK=off turns both hooks off.",
  })
    .usage("stop|start")
    .argument("[words...]", "stop, at the end of a turn; or start, which tells a new session what is left")
    .allowUnknownOption()
    .action(async (words) => {
      const event = words.find((word) => !word.startsWith("-")) ?? "";
      const { reply, trouble } = await answerHook(event, readPayload);
      if (trouble) io.err(trouble);
      io.json(reply);
    });
};
