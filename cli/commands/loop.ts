import { formatDuration } from "../../lib/agent/loop/duration.ts";
import { LOOP_DEFAULTS } from "../../lib/agent/loop/terms.ts";
import { type Define, describe, duration, positiveNumber, someText, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag } from "../job_flags.ts";
import { printEnding, printRound } from "../loop_output.ts";
import { printReviewed } from "../review_output.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Start an agent afresh each round, with the worklist on stdin, until the gate passes",
    "lc loop -- claude -p --permission-mode acceptEdits --allowedTools Bash",
    "lc loop --max-rounds 10 --max-time 2h -- ./agent.sh",
  )
    .usage("[options] -- <agent command>")
    .option("--max-rounds <n>", "the budget of rounds", positiveNumber, LOOP_DEFAULTS.maxRounds)
    .option("--max-time <duration>", "the budget of time, such as 45m or 2h", duration)
    .option("--round-time <duration>", "end an agent that takes longer over one round", duration)
    .option(
      "--stall <n>",
      "stop after this many rounds in which no item advanced",
      positiveNumber,
      LOOP_DEFAULTS.stall,
    )
    .option(
      "--retry-wait <duration>",
      "the first wait after a failed round; it doubles",
      duration,
      LOOP_DEFAULTS.retrySeconds,
    )
    .option("--review <agent command>", "once the gate would pass, have this agent challenge each item", someText)
    .option("--verbose", "show the agent's output as it comes")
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
