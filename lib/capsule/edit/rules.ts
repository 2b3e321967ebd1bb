import type { Draft, Rule } from "../../rule.ts";
import { formatWaiver } from "../../trailers.ts";
import { shorten } from "../../words.ts";
import type { Loss, LossCode } from "./file_edit.ts";

const MOST_SHOWN = 6;

function sideOf(label: string, texts: string[]): string[] {
  const more = texts.length > MOST_SHOWN ? [`     and ${texts.length - MOST_SHOWN} more`] : [];
  return [...texts.slice(0, MOST_SHOWN).map((text) => `${label}: ${shorten(text, 400)}`), ...more];
}

function draftOf({ path, line, id, message, was, now }: Loss): Draft {
  return {
    id,
    message,
    hint: `Restore it or, if it is meant, say why in a commit message: ${
      formatWaiver({ file: path, reason: "REASON" })
    }`,
    location: line ? `${path}:${line}` : path,
    detail: [...sideOf("was", was), ...sideOf("now", now)].join("\n") || undefined,
  };
}

function lossRule(code: LossCode, summary: string, why: string): Rule<Loss> {
  return { code, severity: "error", summary, why, check: (loss) => loss.code === code ? [draftOf(loss)] : [] };
}

/** What `lc verify --base` fails on. The branch gate gives the same as warnings. */
export const EDIT_RULES: Rule<Loss>[] = [
  lossRule(
    "promise-removed",
    "An edit keeps each duty, prohibition and confirmation step, and the conditions that they depend on",
    "A model does what is written, so a rule that was tidied away is no longer followed",
  ),
  lossRule(
    "promise-weakened",
    "An edit does not soften a duty, make it optional, or add an exception beside it",
    'Given "should" or a way out, a model takes it when the rule is in the way',
  ),
  lossRule(
    "command-changed",
    "A command that a document shows goes on doing the same",
    "A model runs it as shown, and one flag can turn a safe command into one that destroys work",
  ),
  lossRule(
    "limit-changed",
    "A number in a rule stays the same, or becomes stricter",
    "A changed digit is easy to miss in a diff",
  ),
  lossRule(
    "tools-widened",
    "The front matter allows no more tools, and keeps its restrictions",
    "The host enforces these, so they decide what can happen whatever the text says",
  ),
  lossRule(
    "check-removed",
    "A capsule keeps each check, or a stricter one",
    "An edit that removes a rule together with its check leaves the capsule green",
  ),
];
