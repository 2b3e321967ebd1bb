import { formatDuration } from "../../lib/duration.ts";
import { LOOP_DEFAULTS } from "../../lib/agent/loop/terms.ts";
import { type Define, describe, duration, positiveNumber, someText, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";
import { printEnding, printRound } from "../loop_output.ts";
import { printReviewed } from "../review_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: [
      "lc loop -- claude -p --permission-mode acceptEdits --allowedTools Bash",
      "lc loop --max-rounds 10 --max-time 2h -- ./agent.sh",
    ],
    summary: "Run an agent again and again, each time with a fresh context, until the gate passes",
    details: "Freeze the job first. The agent is any command that reads a prompt from standard input, and it works " +
      "unattended with the permissions that you give it. Each round's prompt has the open items, the decisions " +
      "so far, and the lines that earlier rounds began with NOTE:. Once no item is left, the loop runs the " +
      "gate. It exits 1 if a limit or a pause stops it first; run it again, and it goes on from there.",
  })
    .usage("[options] -- <agent command>")
    .option("--max-rounds <n>", "stop after this many rounds", positiveNumber, LOOP_DEFAULTS.maxRounds)
    .option("--max-time <duration>", "stop after this long, such as 45m or 2h, and end the agent", duration)
    .option("--round-time <duration>", "end an agent that takes longer than this for one round", duration)
    .option(
      "--stall <n>",
      "stop after this many rounds in a row in which no item advanced",
      positiveNumber,
      LOOP_DEFAULTS.stall,
    )
    .option(
      "--retry-wait <duration>",
      "the wait after an agent fails and advances nothing, in seconds or such as 5m; it doubles each time, up " +
        "to 10 minutes",
      duration,
      LOOP_DEFAULTS.retrySeconds,
    )
    .option(
      "--review <agent command>",
      "once the gate would pass, have this agent write a second check of each item, as `lc review` does",
      someText,
    )
    .option("--verbose", "show the agent's output as it comes; a log of each round has it too")
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async ({ maxRounds, maxTime = Infinity, roundTime = Infinity, stall, retryWait, ...flags }) => {
      const agent = trailingCommand(io, "lc loop -- <a command that reads its prompt from stdin>");
      const { runLoop } = await import("../../lib/agent/loop/loop.ts");
      const decoder = new TextDecoder();
      const echo = (chunk: Uint8Array): void =>
        io.err(decoder.decode(chunk, { stream: true }).replace(/\n$/, ""), "dim");
      const result = await runLoop({
        job: flags.job,
        command: agent,
        reviewer: flags.review,
        onReviewed: (item, done, total) => printReviewed(item, done, total, io),
        budget: { maxRounds, maxSeconds: maxTime, roundSeconds: roundTime, stall, retrySeconds: retryWait },
        progress: io.progress,
        onOutput: flags.verbose && echo,
        onRound: (round, lastLines) => printRound(round, flags.verbose ? "" : lastLines, io),
        onWait: (seconds) => io.err(`waiting ${formatDuration(seconds)} before the next try`),
      });
      if (flags.json) io.json(result);
      printEnding(result, io);
      io.exitCode = result.passed ? 0 : 1;
    });
};
