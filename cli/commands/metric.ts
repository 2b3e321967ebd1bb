import { InputError } from "../../lib/errors.ts";
import { openJob } from "../../lib/job/find.ts";
import { recordMetric } from "../../lib/job/metric.ts";
import { type Define, describe, someText } from "../command.ts";
import { jobFlag, jsonFlag } from "../shared_flags.ts";

function counter(pair: string): [string, number] {
  const [, name, value] = /^([^=]+)=(-?\d{1,15}(?:\.\d+)?)$/.exec(pair) ?? [];
  if (name === undefined) {
    throw new InputError(`Cannot read the counter "${pair}"`, "Write NAME=NUMBER, such as retries=2");
  }
  return [name, Number(value)];
}

export const define: Define = (command, io) => {
  describe(command, {
    examples: ['lc metric implement items=12 retries=3 --decision "went serial"'],
    summary: "Record the numbers of one phase of the work, for the report",
    details: "They appear in the process summary at the end of the report, and never decide the gate.",
  })
    .argument("<phase>", "the phase's name", someText)
    .argument("[counters...]", "what you counted, each as NAME=NUMBER")
    .option("--decision <text>", "what you decided at the end of the phase")
    .addOption(jobFlag()).addOption(jsonFlag())
    .action(async (phase, pairs, { job, decision, json }) => {
      const counters = Object.fromEntries(pairs.map(counter));
      await recordMetric(openJob({ job }), phase, counters, decision);
      if (json) io.json({ phase, counters, decision });
      else io.out(`Recorded the phase ${phase}`);
    });
};
