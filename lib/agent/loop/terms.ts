import type { GateResult } from "../../result.ts";
import type { JobOptions } from "../../job/job.ts";
import type { Remaining } from "../../job/status.ts";
import type { ReviewOptions } from "../review/review.ts";

export interface Budget {
  maxRounds: number;
  maxSeconds: number;
  /** The limit for one round. */
  roundSeconds: number;
  /** How many rounds in a row may advance no item. */
  stall: number;
  /** The first wait after an agent that failed and got nowhere. Each further one is twice as long. */
  retrySeconds: number;
}

export const LOOP_DEFAULTS: Budget = {
  maxRounds: 25,
  maxSeconds: Infinity,
  roundSeconds: Infinity,
  stall: 3,
  retrySeconds: 2,
};

export interface LoopOptions extends JobOptions {
  /** The agent, as a shell line. It gets the worklist on standard input. */
  command: string;
  /** The agent that challenges each finished item, as a shell line. */
  reviewer?: string;
  onReviewed?: ReviewOptions["onReviewed"];
  budget?: Partial<Budget>;
  onOutput?: (chunk: Uint8Array) => void;
  /** Is told of each round, with the last lines that the agent printed. */
  onRound?: (round: Round, lastLines: string) => void;
  onWait?: (seconds: number) => void;
}

export interface Round {
  number: number;
  /** The agent's exit code. */
  exit: number;
  timedOut: boolean;
  ms: number;
  /** The items that came further than they had ever been. */
  advanced: string[];
  left: number;
  total: number;
  /** Undefined where the gate did not run. */
  gatePassed: boolean | undefined;
  /** The file with all of the agent's output. */
  log: string;
}

export interface LoopEnding {
  ended: "passed" | "paused" | "unreviewed" | "stalled" | "max-rounds" | "max-time";
  why: string;
}

export interface LoopResult extends LoopEnding {
  passed: boolean;
  job: string;
  total: number;
  remaining: Remaining[];
  rounds: Round[];
  /** The gate's last run, where no item was left. */
  gate: GateResult | undefined;
}
