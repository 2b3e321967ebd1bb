import * as v from "npm:valibot@1.6.0";
import { filledText, knownKeys as object } from "../validate.ts";

/** Version 2 adds the check `keeps`. */
export const CAPSULE_FORMAT = 2;

/** The descriptions are the capsule's reference: editors show them, and the manual is generated from them. */
const described = <S extends v.GenericSchema>(schema: S, ...sentences: string[]) =>
  v.pipe(schema, v.description(sentences.join(" ")));
const text = (...sentences: string[]) => filledText(sentences.join(" "));

const EVERY_CHECK = {
  file: v.optional(text("The key in `files` of the file to check. The default is `runtime`.")),
  else: v.optional(text("The message to show when the check fails.")),
};

const TEXT_CHECK = {
  ...EVERY_CHECK,
  section: v.optional(text(
    "Look only under this heading, or in the list that these words lead into, such as `Never:`.",
    "A check fails when this leaves it no text, except `keeps`, which then reads the whole file.",
  )),
  in: v.optional(described(
    v.picklist(["prose", "code", "frontmatter"]),
    "Look only in this kind of text. A check fails when the file has none.",
    "Front matter is read as YAML: a check on it fails when it does not parse,",
    "and a setting that has slid into a description or under another key does not count.",
  )),
};

/** Each kind of check, by the key that names it. */
export const CHECK_SCHEMAS = {
  exists: described(
    object({
      exists: described(
        v.literal(true),
        "Always `true`. When the file is missing, this check fails and the other checks on the file are not reported.",
        "Without an `exists` check, each of them fails.",
      ),
      ...EVERY_CHECK,
    }),
    "The file exists. `lc` tests this check by removing the file.",
  ),
  states: described(
    object({
      states: text(
        "A whole sentence, or several in a row. Use it where every word matters.",
        "Contractions, hyphens, the final full stop and a label such as `Important:` may differ.",
        "The check fails on a hedge or a negation, on a next sentence that opens with words such as",
        '"Unless", "Exception:", "But" or "However", and on a lead-in such as "In dry runs only:" that `section`',
        'does not name. It misses a plain condition such as "In dry runs:", so give `section` to hold it in place.',
        'Under a heading such as "Non-goals", only a sentence with a negation or an "only" counts,',
        "unless `section` names that heading.",
      ),
      ...TEXT_CHECK,
    }),
    "Live prose has this sentence, word for word.",
    "`lc` tests this check by deleting, hiding and negating the sentence, and by adding an exception to it.",
  ),
  keeps: described(
    object({
      keeps: text(
        "The rule to keep, as the document has it now. It may be reworded or made stricter.",
        "Give a list entry with its lead-in, as in `Never:\\n- Move a tag`.",
        'With `"in": "code"` it is a shell command,',
        'and with `"in": "frontmatter"` a setting such as `allowed-tools: Read`.',
        "It goes by English wording, so it misses one noun or verb put in the place of another.",
        'It needs a release of `lc` that reads `"format": 2`.',
      ),
      ...TEXT_CHECK,
    }),
    "Live text asks at least as much as this rule, in any words, as `lc verify --base` would judge it.",
    "`lc` tests this check by deleting the rule, and by adding an exception or a flag,",
    "or moving the setting into another one.",
  ),
  guard: described(
    object({
      guard: text(
        "A whole command. Spacing, continuation lines, `${a}` for `$a`, and `;` for a line end may differ.",
        "The check fails when the command gains an `&&`, a pipe or an `&`, stands in an `if` or in a shell function",
        'that the document never calls, or follows a bare `exit` or the words "Do not run".',
        "Nothing is evaluated, so it misses `true && exit` and a loop over an empty list.",
        "In a language other than the shell it compares tokens, and does not see an enclosing condition.",
      ),
      before: v.optional(text("The command has to come before the first mention of this text.")),
      within: v.optional(
        text('The shell condition that the command is meant to stand under, such as `if [ -n "$out" ]`.'),
      ),
      ...TEXT_CHECK,
    }),
    "A live code block or code span has this command.",
    "`lc` tests this check by deleting, commenting out and weakening the command.",
  ),
  require: described(
    object({
      require: text(
        "A JavaScript regex. It matches within one paragraph, table row or code block, and also sees link targets.",
      ),
      ...TEXT_CHECK,
    }),
    "A regex matches live text. `lc` tests this check by deleting every match.",
  ),
  forbid: described(
    object({
      forbid: text(
        "A JavaScript regex, matched as for `require`. Use it for wording that would contradict a promise,",
        "since a contradiction elsewhere in the document breaks no `keeps` or `states` check.",
      ),
      except: v.optional(described(
        v.union([text("A sentence that may match."), v.array(text("A sentence that may match."))]),
        "One or more sentences that may match, such as the prohibition itself.",
        "An entry that does not end in `.` or `!` is also a regex, and excuses each sentence that it matches.",
      )),
      example: v.optional(
        text("A forbidden text to test the check with, where `lc` cannot derive one from the regex."),
      ),
      ...TEXT_CHECK,
    }),
    "A regex matches nowhere, not even in comments and examples. `lc` tests this check by adding a forbidden text.",
  ),
  limit: described(
    object({
      limit: text(
        "A JavaScript regex whose first group is the number. It needs `min`, `max` or both.",
        "`5,000`, `5k` and `fifty` count as numbers.",
        'Only what the regex matches is seen: `(\\d+) rows` sees "fifty rows", but not "50 records" or "all rows".',
      ),
      min: v.optional(described(v.number(), "The smallest number that is allowed.")),
      max: v.optional(described(v.number(), "The largest number that is allowed.")),
      ...TEXT_CHECK,
    }),
    "Live text states a number, and every statement of it is within bounds.",
    "`lc` tests this check by moving the number past each bound.",
  ),
};

export type CheckKind = keyof typeof CHECK_SCHEMAS;
export type CheckOf<K extends CheckKind> = v.InferOutput<typeof CHECK_SCHEMAS[K]>;
export type WrittenCheck = CheckOf<CheckKind>;

export const CHECK_KINDS = Object.keys(CHECK_SCHEMAS) as CheckKind[];

/** The kinds that an entry's keys name. A valid check has one. */
export function kindsOf(entry: object): CheckKind[] {
  return CHECK_KINDS.filter((kind) => kind in entry);
}

/** A capsule file. The loader passes `unknown` for a check, and picks its schema by kind for a clearer error. */
export function capsuleSchema<C extends v.GenericSchema>(check: C) {
  const id = v.union([text("A name, such as `PG-1`."), v.number()]);
  const promise = object({
    id: described(id, "The name or number of the promise in reports and for `--accept`. It is unique in the capsule."),
    says: v.optional(text("The promise in a few words, for reports.")),
    checks: described(
      v.pipe(v.array(check), v.minLength(1, "a promise needs at least one check")),
      "The checks that all have to pass. Each has one key that names its kind.",
      "They ignore wrapping, emphasis, list markers, kinds of quote, space and hyphen, and letter case outside code.",
      "Most read only live text. That leaves out comments, strikethrough, hidden HTML, `<example>` tags,",
      "front matter unless `in` names it, and whatever stands under a heading or lead-in such as",
      '"Changelog", "Examples", "Deprecated" or "These no longer apply:".',
      "It is a warning when two places satisfy one `keeps`, `states`, `guard` or `require`,",
      "since the one that matters could be deleted unnoticed.",
    ),
  });
  const redFixture = object({
    promise: described(id, "The id of the promise that these files have to break. They may break no other."),
    files: described(
      v.record(v.string(), v.nullable(text("The path of the broken copy."))),
      "The path of a broken copy for some keys of the capsule's `files`. `null` stands for a missing file.",
    ),
  });
  return described(
    object({
      $schema: v.optional(described(v.string(), "The address of this schema, for completion in an editor.")),
      format: v.optional(described(
        v.picklist([1, CAPSULE_FORMAT]),
        "The version of the file format. Version 2 adds `keeps`. `lc` refuses a version that it does not know.",
      )),
      name: v.optional(text("The capsule's name in reports. The default is the name of its file or folder.")),
      files: described(
        v.record(v.string(), text("The path of a file in the project.")),
        "The files to check, each under a key of your choice. `runtime` is the key of the skill or command itself.",
        "A path is relative to the capsule.",
        "A leading `/` is the project root, or `CLAUDE_PROJECT_DIR` where that is set.",
        "A script, JSON or YAML file is read as one block of code.",
      ),
      promises: described(
        v.pipe(v.array(promise), v.minLength(1, "a capsule needs at least one promise")),
        "What the files promise. There has to be at least one promise.",
      ),
      red: v.optional(described(
        v.array(redFixture),
        "Red fixtures: broken copies of the files, each of which shows that one promise can fail.",
        "Update a copy when you accept a rewording.",
      )),
    }),
    "A capsule pins the promises of a skill or command, and `lc verify` fails when an edit breaks one.",
    "When all checks pass, `lc` tests each of them by breaking the files in memory.",
    "A check that still passes then fails the capsule.",
  );
}
