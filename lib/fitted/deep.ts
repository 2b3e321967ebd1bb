import type { Finding } from "../finding.ts";
import { count, shorten } from "../words.ts";
import { type Change, namesUsedBy } from "./change.ts";
import { type Fault, faultsIn } from "./faults.ts";
import type { Inquiry, Subject } from "./inquiry.ts";
import { cites } from "./item_tests.ts";
import { react, type Reaction } from "./trial.ts";

/** Faults that do not compile, or are another item's, are not counted; with them, an item gets this many times its budget. */
const SPARE = 3;

/** The faults of an item's files, those that are most surely in its own lines first. */
function faultsFor(
  subject: Subject,
  all: Fault[],
  change: Change,
  isAlone: boolean,
): { fault: Fault; own: boolean }[] {
  const used = namesUsedBy(subject, change.tests);
  const citesSource = change.sources.some(({ path }) => cites(subject, path));
  return all.map((fault) => {
    const { program, span } = fault;
    const line = program.lineOf(span.from);
    const isUsed = used.has(program.functionAround(span)?.name ?? "");
    const isCited = cites(subject, program.path, [line, line]);
    const isNear = isAlone || isUsed ||
      (citesSource ? cites(subject, program.path) : subject.fix.length === 0);
    return { fault, isNear, own: isAlone || isUsed || isCited, rank: 2 * Number(isUsed) + Number(isCited) };
  }).filter(({ isNear }) => isNear).sort((a, b) => b.rank - a.rank);
}

/** Each file takes its turn, so that a long one does not use up the budget. */
function interleaved(lists: Fault[][]): Fault[] {
  return lists.flatMap((list) => list.map((fault, turn) => ({ fault, turn }))).sort((a, b) => a.turn - b.turn)
    .map(({ fault }) => fault);
}

function survivor({ id }: Subject, { program, span, change, missing }: Fault): Finding {
  return {
    code: "fault-survived",
    id,
    message: `No proof noticed when ${change}`,
    hint: `Add a test ${missing}`,
    location: program.locate(span),
    detail: shorten(program.line(program.lineOf(span.from)), 120),
  };
}

/** Puts small faults into each item's changed lines, one at a time, and sees whether a proof notices. */
export async function askDeeply(
  inquiry: Inquiry,
  change: Change,
  subjects: Subject[],
): Promise<{ findings: Finding[]; warnings: Finding[] }> {
  const all = interleaved(change.sources.map(faultsIn));
  const planned = new Map(
    inquiry.subjects.map((
      subject,
    ) => [subject, faultsFor(subject, all, change, inquiry.subjects.length === 1)]),
  );
  const reactions = new Map(all.map((fault) => [fault, new Map<Subject, Reaction>()]));
  const findings: Finding[] = [];
  const survivors = new Map<Fault, Finding>();

  async function reactionOf(subject: Subject, fault: Fault): Promise<Reaction> {
    const known = reactions.get(fault)!;
    if (!known.has(subject)) known.set(subject, await react(inquiry, subject, [fault]));
    return known.get(subject)!;
  }

  async function anotherNotices(subject: Subject, fault: Fault): Promise<boolean> {
    for (const [other, faults] of planned) {
      const shares = other !== subject && faults.some((each) => each.fault.program === fault.program);
      if (shares && await reactionOf(other, fault) === "noticed") return true;
    }
    return false;
  }

  for (const subject of subjects) {
    const faults = planned.get(subject)!.slice(0, inquiry.faultsPerItem * SPARE);
    const missed: Fault[] = [];
    let [counted, noticed] = [0, 0];
    for (const { fault, own } of faults) {
      // Past its budget, an item that has noticed nothing yet still gets its other faults before it fails.
      if (counted >= inquiry.faultsPerItem && (noticed > 0 || inquiry.subjects.length === 1 || !own)) break;
      const most = Math.max(counted + 1, Math.min(inquiry.faultsPerItem, faults.length));
      inquiry.progress(
        `${subject.id}: fault ${counted + 1} of ${most}, at ${fault.program.locate(fault.span)}`,
      );
      const reaction = await reactionOf(subject, fault);
      if (reaction === "did-not-load") continue;
      if (reaction === "unnoticed" && own) missed.push(fault);
      if (reaction === "unnoticed" && await anotherNotices(subject, fault)) continue;
      counted++;
      if (reaction === "noticed") noticed++;
      else if (!survivors.has(fault)) survivors.set(fault, survivor(subject, fault));
    }
    if (noticed === 0 && missed.some((fault) => survivors.has(fault))) {
      findings.push(noticedNone(inquiry, subject, missed));
    }
  }
  return { findings, warnings: [...survivors.values()] };
}

function noticedNone(inquiry: Inquiry, { id }: Subject, missed: Fault[]): Finding {
  const [{ program, span }] = missed as [Fault];
  return {
    code: "no-fault-noticed",
    id,
    message: `The proof passed with ${missed.length === 1 ? "the" : "each of"} ${
      count(missed.length, "small fault")
    } in the changed lines`,
    hint: `Make the test assert on what the new code gives. If no test can, put that on the record: ${
      inquiry.howToWaive(program.path)
    }`,
    location: program.locate(span),
    detail: missed.slice(0, 5).map((fault) => `${fault.program.locate(fault.span)}  ${fault.change}`).join(
      "\n",
    ),
  };
}
