// The gate's one pipeline. Each stage observes, its rules judge, and waivers answer what they find.
import { type Exception, type Finding, splitLocation } from "../finding.ts";
import type { Plan } from "./plan.ts";
import { type GateDraft, type GateRuleInfo, isWaivable } from "./rule.ts";
import type { Earlier, Notes, Stage } from "./stage.ts";
import { type Place, placesAt, type Waiver, type Waivers } from "../waivers.ts";

/** What the stages of a plan came to. */
export interface Outcome extends Earlier {
  /** The errors, and the warnings that were denied. */
  findings: Finding[];
  warnings: Finding[];
  exceptions: Exception[];
  notes: Notes[];
  /** A finding kept the plan's commands from running. */
  stopped: boolean;
}

function placesOf({ id, location, places }: GateDraft): Place[] {
  return [...id === undefined ? [] : [{ item: id }], ...places ?? (location ? placesAt(location) : [])];
}

/** Ends a hint with the command that waives its finding. */
function withOffer({ code }: GateRuleInfo, { hint, id, location, offer = {} }: GateDraft, { howTo }: Waivers): string {
  const {
    lead = "If this is intended, waive it",
    question = "Is this meant?",
    targets = [id ?? (location && splitLocation(location).path) ?? []].flat(),
  } = offer;
  if (!howTo || targets.length === 0) return hint;
  return `${hint}. ${lead}: ${howTo(question, targets, offer.anyCode ? undefined : code)}`;
}

function isDenied(code: string, advisory: boolean | undefined, { deny = [] }: Plan): boolean {
  return deny.includes(code) || (deny.includes("warnings") && !advisory);
}

/** Puts a plan through its stages, in their order. */
export async function runStages<P extends Plan>(plan: P, stages: readonly Stage<P>[]): Promise<Outcome> {
  const seen = new Map<object, unknown>();
  const errors: Finding[] = [];
  const usedWaivers = new Set<Waiver>();
  const outcome: Outcome = {
    seenBy: <Seen>(stage: object) => seen.get(stage) as Seen | undefined,
    errors,
    usedWaivers,
    findings: [],
    warnings: [],
    exceptions: [],
    notes: [],
    stopped: false,
  };

  function weigh(rule: GateRuleInfo, draft: GateDraft): void {
    const { severity = rule.severity, advisory = rule.advisory, places: _, offer, earlierDecisions, ...said } = draft;
    const { code } = rule;
    const waivable = isWaivable(rule) || offer !== undefined;
    const waiver = waivable ? plan.waivers.find(rule, placesOf(draft), earlierDecisions) : undefined;
    const where = (): string => `${code}${said.location ? ` at ${said.location}` : ""}`;
    if (waiver) {
      usedWaivers.add(waiver);
      outcome.exceptions.push({ kind: "waiver", id: said.id, message: `${where()} is waived (${waiver.grant})` });
      return;
    }
    const finding = { code, ...said, hint: waivable && !advisory ? withOffer(rule, draft, plan.waivers) : said.hint };
    if (severity === "warning") (isDenied(code, advisory, plan) ? outcome.findings : outcome.warnings).push(finding);
    else if (plan.warn?.includes(code)) {
      outcome.warnings.push(finding);
      outcome.exceptions.push({ kind: "warned", id: said.id, message: `${where()} is only a warning (--warn)` });
    } else {
      errors.push(finding);
      outcome.findings.push(finding);
      outcome.stopped ||= rule.stops === true;
    }
  }

  for (const stage of stages) {
    const observed = outcome.stopped && !stage.always ? undefined : await stage.observe(plan, outcome);
    if (observed === undefined) continue;
    seen.set(stage, observed);
    const notes = stage.note?.(observed) ?? {};
    outcome.notes.push(notes);
    for (const exception of notes.exceptions ?? []) outcome.exceptions.push(exception);
    for (const waiver of notes.waivers ?? []) usedWaivers.add(waiver);
    for (const rule of stage.rules) for (const draft of rule.check(observed)) weigh(rule, draft);
  }
  return outcome;
}
