import type { Finding } from "../finding.ts";
import { count, shorten } from "../words.ts";
import type { Change } from "./change.ts";
import { type Share, shareOutFaults } from "./fault_shares.ts";
import type { Fault } from "./faults.ts";
import type { Inquiry, Subject } from "./inquiry.ts";
import { react, type Reaction } from "./trial.ts";

/** Faults that do not compile, or that another item notices, do not count; with them, an item gets this many times its budget. */
const SPARE = 3;

/** Tries each fault on each proof at most once. */
class Trials {
  readonly #reactions = new Map<Fault, Map<Subject, Reaction>>();

  constructor(readonly inquiry: Inquiry, readonly shares: Map<Subject, Share>) {}

  async reactionOf(subject: Subject, fault: Fault): Promise<Reaction> {
    const known = this.#reactions.get(fault) ?? new Map<Subject, Reaction>();
    this.#reactions.set(fault, known);
    if (!known.has(subject)) known.set(subject, await react(this.inquiry, subject, [fault]));
    return known.get(subject)!;
  }

  async #anyNotices(fault: Fault): Promise<boolean> {
    for (const [subject, { own, others }] of this.shares) {
      const isInFile = [own, others].some((faults) => faults.some(({ program }) => program === fault.program));
      if (isInFile && await this.reactionOf(subject, fault) === "noticed") return true;
    }
    return false;
  }

  /** Spends an item's budget on its own faults. */
  async sample(subject: Subject): Promise<{ noticed: number; survivors: Fault[] }> {
    const { faultsPerItem } = this.inquiry;
    const { own } = this.shares.get(subject)!;
    const survivors: Fault[] = [];
    let noticed = 0;
    for (const fault of own.slice(0, faultsPerItem * SPARE)) {
      const done = noticed + survivors.length;
      if (done === faultsPerItem) break;
      this.inquiry.progress(
        `${subject.id}: fault ${done + 1} of ${Math.min(faultsPerItem, own.length)}, at ${
          fault.program.locate(fault.span)
        }`,
      );
      const reaction = await this.reactionOf(subject, fault);
      if (reaction === "noticed") noticed++;
      else if (reaction === "unnoticed" && !await this.#anyNotices(fault)) survivors.push(fault);
    }
    return { noticed, survivors };
  }

  /** Among several items, the sample may have lain in another's lines; so an item gets more before it fails. */
  async noticesLater(subject: Subject): Promise<boolean> {
    const { own, others } = this.shares.get(subject)!;
    const most = this.shares.size > 1 ? this.inquiry.faultsPerItem * SPARE : 0;
    for (const fault of [...own, ...others].slice(0, most)) {
      if (await this.reactionOf(subject, fault) === "noticed") return true;
    }
    return false;
  }
}

function survived({ id }: Subject, { program, span, change, missing }: Fault): Finding {
  return {
    code: "fault-survived",
    id,
    message: `No proof noticed when ${change}`,
    hint: `Add a test ${missing}`,
    location: program.locate(span),
    detail: shorten(program.line(program.lineOf(span.from)), 120),
  };
}

function noticedNone(inquiry: Inquiry, { id }: Subject, survivors: Fault[]): Finding {
  const [{ program, span }] = survivors as [Fault];
  return {
    code: "no-fault-noticed",
    id,
    message: `The proof noticed no fault in the changed lines: it passed with ${
      count(survivors.length, "small fault")
    }, one at a time`,
    hint: `Make the test assert on what the new code gives. If no test can, put that on the record: ${
      inquiry.howToWaive(program.path)
    }`,
    location: program.locate(span),
    detail: survivors.slice(0, 5).map((fault) => `${fault.program.locate(fault.span)}  ${fault.change}`).join(
      "\n",
    ),
  };
}

/** Puts small faults into the changed lines of `subjects`, one at a time, and sees whether a proof notices. */
export async function askDeeply(
  inquiry: Inquiry,
  change: Change,
  subjects: Subject[],
): Promise<{ findings: Finding[]; warnings: Finding[] }> {
  const trials = new Trials(inquiry, shareOutFaults(inquiry.subjects, change));
  const findings: Finding[] = [];
  const warnings = new Map<Fault, Finding>();
  for (const subject of subjects) {
    const { noticed, survivors } = await trials.sample(subject);
    for (const fault of survivors) if (!warnings.has(fault)) warnings.set(fault, survived(subject, fault));
    const sure = survivors.filter((fault) => trials.shares.get(subject)!.sure.has(fault));
    if (noticed === 0 && sure.length > 0 && !await trials.noticesLater(subject)) {
      findings.push(noticedNone(inquiry, subject, sure));
    }
  }
  return { findings, warnings: [...warnings.values()] };
}
