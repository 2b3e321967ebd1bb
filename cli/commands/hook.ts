import { answerHook } from "../../lib/agent/hook/answer.ts";
import { LIMITS } from "../../lib/limits.ts";
import { readStdinBytes } from "../../lib/system/stdin.ts";
import { type Define, describe } from "../command.ts";

const readPayload = (): Promise<Uint8Array> =>
  Deno.stdin.isTerminal() ? Promise.resolve(new Uint8Array()) : readStdinBytes(LIMITS.outputBytes);

// Nothing here may be a usage error: several hosts take exit 2 for a block, and would never let the agent stop.
export const define: Define = (command, io) => {
  describe(
    command,
    "Answer an agent host, which sends its JSON on stdin. It always exits 0",
    `echo '{"session_id": "s-1", "cwd": "."}' | lc hook stop`,
  )
    .usage("stop|start")
    .argument("[words...]", "stop: may the turn end? start: what is left to do?")
    .allowUnknownOption()
    .action(async (words) => {
      const event = words.find((word) => !word.startsWith("-")) ?? "";
      const { reply, trouble } = await answerHook(event, readPayload);
      if (trouble) io.err(trouble);
      io.json(reply);
    });
};
