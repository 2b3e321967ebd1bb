import { InputError } from "../../lib/errors.ts";
import { DEFAULT_REVIEW_SECONDS } from "../../lib/limits.ts";
import { type Define, describe, duration, Option, positiveNumber, trailingCommand } from "../command.ts";
import { jobFlag, jsonFlag, splitIds } from "../shared_flags.ts";
import { printReview, printReviewed } from "../review_output.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc review -- claude -p --permission-mode acceptEdits --allowedTools Bash", "lc review T1 --brief"],
    summary: "Start a fresh agent for each finished item, to write a second check of its claim",
    details: "The agent is any command that reads a prompt from standard input. It works in a throwaway copy of the " +
      "project, without the job's tests, and hands in its check with `lc challenge`. Only that check counts, " +
      "and nothing that the agent says. The copy is no sandbox. The exit code is 1 if a challenge fails, or an " +
      "item gets none.",
  })
    .usage("[id...] [options] -- <agent command>")
    .argument("[id...]", "the items (default: the finished ones that no review has covered)")
    .addOption(
      new Option("--brief", "start no agent; print the prompt for one item, to give to a subagent of your own")
        .conflicts(["jobs", "json"]),
    )
    .option("--jobs <n>", "how many reviewers work side by side (default: 1)", positiveNumber)
    .option(
      "--timeout <duration>",
      "the time limit for each reviewer, in seconds or such as 15m",
      duration,
      DEFAULT_REVIEW_SECONDS,
    )
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async (given, { job, brief, jobs, timeout, json }) => {
      const ids = splitIds(given);
      const { review, reviewBrief } = await import("../../lib/agent/review/review.ts");
      if (brief) {
        if (ids.length !== 1 || io.trailing.length > 0) {
          throw new InputError("--brief takes one item, and no command", "lc review <id> --brief");
        }
        return io.raw(await reviewBrief(ids[0]!, { job }));
      }
      const result = await review({
        job,
        ids,
        command: trailingCommand(io, "lc review -- <a command that reads its prompt from stdin>"),
        jobs,
        timeoutSeconds: timeout,
        progress: io.progress,
        onReviewed: (item, done, total) => printReviewed(item, done, total, io),
      });
      if (json) io.json(result);
      printReview(result, io);
      io.exitCode = result.passed ? 0 : 1;
    });
};
