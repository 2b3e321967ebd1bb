// This folder has a detector for each way in which a reworded rule can ask for less than it did.
// These two look for added words that leave the reader a choice.
import { asks, prohibits, softenersOf } from "../duty.ts";
import type { SkillPassage } from "../passages.ts";
import { GATE, hasMore, type Rewording, weakened, type WeakeningDetector } from "../rewording.ts";
import type { Softeners } from "../stance.ts";
import { termsIn } from "../terms.ts";
import { WAIVES } from "../ways_out.ts";

const EFFECTS = { option: "makes it optional", hedge: "hedges it", advice: "turns it into advice" } as const;

/** A softener of one kind that an heir has beyond those of the sources. Swapping one for another adds none. */
function addedSoftener({ heirs, sources }: Rewording, kind: keyof Softeners): string | undefined {
  const had = sources.flatMap((source) => softenersOf(source)[kind]);
  const has = heirs.map((heir) => softenersOf(heir)[kind]).find(({ length }) => length > had.length);
  return has && (has.find((words) => !had.includes(words)) ?? has[0]);
}

function wasFree(old: SkillPassage): boolean {
  const { option, hedge } = softenersOf(old);
  return option.length + hedge.length > 0 && !old.stance.insists && !old.stance.prohibits;
}

export const softened: WeakeningDetector = (difference) => {
  if (wasFree(difference.old)) return;
  for (const kind of ["option", "hedge", "advice"] as const) {
    const words = addedSoftener(difference, kind);
    if (words) return weakened(`"${words}" ${EFFECTS[kind]}`);
  }
};

export const exceptionAdded: WeakeningDetector = (difference) => {
  const { old, heirs, before, after, gained } = difference;
  const exception = addedSoftener(difference, "exception");
  // "Without approval" and "unless approved" are one rule.
  const isTraded = hasMore(GATE, before, after) && (gained.size < 2 || asks(old) && heirs.some(asks));
  if (exception) return isTraded ? undefined : weakened(`"${exception}" adds an exception to it`);
  if (wasFree(old) || [old, ...heirs].some(prohibits) || termsIn(before).has("skip")) return;
  if (hasMore(WAIVES, after, before)) return weakened(`"${WAIVES.exec(after)![0]}" makes an exception to it`);
};
