import { completed } from "../lead_in.ts";
import { isProse } from "../passages.ts";
import type { ExtractionRule } from "../rule.ts";

const LABEL =
  /^([*_]{0,2})(?:(?:(?:exit|release|quality|phase|merge) )?(gate)|AC)(?: \w{1,3})?([*_]{0,2}) ?:([*_]{0,2})\s*/i;

/** `Gate: all writes go through the queue`, and its twin `AC: …`. */
export const gateLabel: ExtractionRule = {
  read(passage) {
    const match = isProse(passage) && LABEL.exec(passage.text);
    if (!match) return undefined;
    const [label, open, isGate, ...closers] = match;
    const rest = passage.text.slice(label.length);
    const claim = !rest ? passage.text : closers.join("") ? rest : open + rest;
    const whole = completed(claim, passage);
    return rest || whole.end ? [{ kind: isGate ? "gate" : "ac", confidence: "high", ...whole }] : [];
  },
};
