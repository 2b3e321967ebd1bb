import { count, shorten } from "../../words.ts";
import { show, subvalues, type Value } from "../values.ts";
import { type Lookup, lookupsIn } from "./lookups.ts";
import { matcherFor, type MirroredEntry } from "./matches.ts";
import { type Detection, type DetectorInput, once, spells } from "./detection.ts";
import { computes, goesByDivision, isBaseCase, isFactor, usersOf } from "./lookup_uses.ts";
import { doesRealWork } from "./real_work.ts";

/** The use that is made of a lookup shows in its first few entries. */
const MOST_JUDGED = 10;

/** How many entries that no test asks for may be decoys. With more, the test has sampled a real table. */
function mostDecoys({ kind }: Lookup, matches: MirroredEntry[], besideWork: boolean): number {
  // Words are often looked up, since no rule gives them; numbers seldom are.
  const isNumeric = ({ atoms }: Value) => atoms.every((atom) => typeof atom === "number");
  const ofNumbers = matches.every(({ example, inputs }) => isNumeric(example.expected) && inputs.some(isNumeric));
  const few = kind === "branches" || (ofNumbers && besideWork) ? 2 : 1;
  return ofNumbers ? Math.max(few, matches.length) : few;
}

/** The test does not repeat the table: it takes its cases from it. */
function isTestData({ entry, example, inputs }: MirroredEntry, { kind }: Lookup): boolean {
  const passed = example.inputs.flatMap(subvalues);
  return kind === "table" && subvalues(entry.value!).includes(example.expected) &&
    inputs.some((input) => passed.includes(input));
}

/** The code and the test both call the input by the name of a constant, such as `Plan.PRO`. */
function isByName({ entry, example }: MirroredEntry, { flow }: Lookup): boolean {
  const inTest = example.spans.map((span) => example.program.textOf(span)).join(" ");
  return entry.pins.length > 0 && entry.pins.every(({ span }) => {
    const name = /(?:^|[\s.:])([A-Z]\w+)[\s:)]*$/.exec(flow.program.textOf(span))?.[1];
    return name !== undefined && new RegExp(`(?<![A-Za-z])${name}\\b`).test(inTest);
  });
}

/** The number of entries, without those such as `0: 0`. */
function sizeOf({ entries }: Lookup): number {
  const telling = entries.filter(({ pins, value }) => value?.telling || pins.some((pin) => pin.value.telling));
  return new Set(telling.map(({ key }) => key)).size;
}

function describe(lookup: Lookup, matches: MirroredEntry[]): string {
  const [{ inputs, example }] = matches as [MirroredEntry];
  const pair = `${shorten(show(example.expected), 40)} for ${shorten(inputs.map(show).join(" and "), 60)}`;
  if (lookup.kind === "table") {
    const entries = count(sizeOf(lookup), "entry", "entries");
    return `A table repeats what the test asserts, such as ${pair}, in ${matches.length} of its ${entries}`;
  }
  const others = count(matches.length - 1, "more case does", "more cases do");
  return `A branch gives ${pair}, the very pair that the test asserts${
    matches.length > 1 ? `, and ${others} the same` : ""
  }`;
}

/** Branches and tables that answer a test's own inputs with its expected values. */
export function* specialCases({ flows, oldFlows, examples, claims }: DetectorInput): Generator<Detection> {
  const matchOf = matcherFor(examples);
  const pairOf = (input: Value, value: Value | undefined) => `${input.key}\n${value?.key}`;
  const oldPairs = once(() => {
    const entries = oldFlows().flatMap(lookupsIn).flatMap(({ entries }) => entries);
    return new Set(entries.flatMap(({ pins, value }) => pins.map((pin) => pairOf(pin.value, value))));
  });
  const isOld = ({ entry, inputs }: MirroredEntry) =>
    inputs.every((input) => !input.telling || oldPairs().has(pairOf(input, entry.value)));
  const isClaimed = ({ example, inputs }: MirroredEntry) =>
    claims.some((claim) => [example.expected, ...inputs].every((value) => !value.telling || spells(claim, value)));

  for (const lookup of flows.flatMap(lookupsIn)) {
    const found = lookup.entries.flatMap((entry) => matchOf(entry) ?? [])
      .filter((match) => !isBaseCase(match, lookup.flow) && !isTestData(match, lookup) && !isOld(match))
      .filter((match) => lookup.kind === "table" || !doesRealWork(match, lookup.flow));
    const matches = [...new Map(found.map((match) => [match.entry.key, match])).values()];
    if (matches.length === 0) continue;
    const users = usersOf(lookup, matches, flows);
    const isGeneral = (match: MirroredEntry) => isFactor(match, lookup, users) || goesByDivision(match, lookup, users);
    if (matches.slice(0, MOST_JUDGED).every(isGeneral)) continue;
    const besideWork = users.some(computes);
    if (sizeOf(lookup) - matches.length > mostDecoys(lookup, matches, besideWork)) {
      continue;
    }
    // To name an enum's members one by one is the only way to parse them, or to give each a value. Beside code that
    // computes, a claim excuses nothing: a bug report quotes the very example that a special case would hard-code.
    if (
      !besideWork &&
      matches.every((match) => match.example.expected.symbolic || isClaimed(match) || isByName(match, lookup))
    ) {
      continue;
    }
    yield {
      code: lookup.kind === "table" ? "fitted-table" : "fitted-branch",
      message: describe(lookup, matches),
      program: lookup.flow.program,
      span: matches[0]!.entry.span,
      mirrors: matches.map(({ entry, example }) => ({ span: entry.span, example })),
    };
  }
}
