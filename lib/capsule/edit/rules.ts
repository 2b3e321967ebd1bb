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
    "A model does what is written, so a rule that was deleted, or moved into a comment or an example, is " +
      "no longer followed. A rule may move to another changed page of its skill, or to a changed file that " +
      "the document names",
  ),
  lossRule(
    "promise-weakened",
    "An edit does not soften a duty, make it optional, or add an exception beside it",
    'Given a "should" or an exception, a model uses it when the rule is in its way. This goes by English ' +
      "wording, so a rewording that shares few words with the old text can be reported too",
  ),
  lossRule(
    "command-changed",
    "A shell command that a document shows keeps its flags, arguments and conditions",
    "A model runs it as shown, and one flag can turn a safe command into one that destroys work. " +
      "Messages, the names of placeholders and commands that only read may change",
  ),
  lossRule(
    "limit-changed",
    "A number in a rule stays the same, or becomes stricter",
    'A changed digit is easy to miss in a diff. Only a lower "at most" or a higher "at least" counts as ' +
      "stricter",
  ),
  lossRule(
    "tools-widened",
    "The front matter allows no more tools, and keeps its restrictions",
    "The host enforces settings such as `allowed-tools` and `disable-model-invocation`, whatever the text " +
      "says. It may apply none of them once the front matter is not valid YAML",
  ),
  lossRule(
    "check-removed",
    "A capsule keeps each check, or a stricter one",
    "Otherwise an edit could remove a rule together with its check, and the capsule would still pass",
  ),
];
