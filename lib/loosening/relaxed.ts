// Which way is looser, for each kind of setting.
import { listSome } from "../words.ts";
import { FOR_TESTS, type ToolSetting } from "./tool_settings.ts";

/** What one setting of one tool lost and gained, over all the changed files. */
export interface Shift {
  lost: ToolSetting[];
  gained: ToolSetting[];
  /** All that the tool is set to on head. */
  now: ToolSetting[];
}

/** The setting to point at, and what became of it. */
type Relaxed = [at: ToolSetting, what: string] | undefined;

const FLOOR = /^(failunder\w*|lines|branches|functions|statements|minimum|target|total)$/;
const CEILING = /^(max\w+|linelength|mincomplexity|\w+threshold)$/;
const STRICT =
  /^(strict\w*|alwaysstrict|no(implicit|unused|unchecked|fallthrough|property)\w+|exactoptional\w+|useunknown\w+|disallow\w+|warn(?!unusedconfigs)\w+|check(js|untypeddefs|coverage)|fails?on\w+|haltonfailure|(all)?warningsaserrors|xfailstrict|recommended|enableall|100|race|werror|denywarnings|erroronwarnings)$/;
const LAX =
  /^(ignore(errors|missingimports|failures)|skip(libcheck|tests)|(\w+\.)+skip|(maven\.)?test\.?failure\.?ignore|allow(unreachablecode|unusedlabels|untyped\w+)|suppress\w+errors|informational|passwithnotests|nocheck|nostrict\w*)$/;
const EXEMPTIONS =
  /^(ignores?|ignorepatterns?|eslintignore|perfileignores|exclude(lines|also|rules|dirs|files)?|exclusions|omit|disable|disableerrorcode|coveragepathignorepatterns|skip(dirs|files))$/;
const SELECTIONS = /^(select|enable|enableerrorcode)$/;
/** Nobody checks what is built, installed or never run. */
const NOT_THE_WORK =
  /(^|[^a-z])(node_modules|dist|build|out|target|coverage|vendor|third.?party|v?env|generated|gen|tmp|temp|cache|pycache|fixtures?|testdata|examples?|docs?|TYPE_CHECKING|NotImplementedError|overload|__main__)([^a-z]|$)|\.(d\.ts|min\.js|md|json)$|^(\*\*\/)?\.\w/;
/** Linters that golangci-lint has dropped, or merged into others. */
const RETIRED =
  /^(deadcode|varcheck|structcheck|golint|interfacer|maligned|scopelint|megacheck|gas|gosimple|stylecheck|exportloopref|typecheck)$/;
const LEVELS = [
  /^(off|allow|none|0|false)$/,
  /^(warn(ing)?|info(rmation)?|1|basic)$/,
  /^standard$/,
  /^(error|deny|forbid|2|true|strict)$/,
];

const isOn = ({ value }: ToolSetting): boolean => /^(true|yes|on|1)$/i.test(value);
const amountOf = ({ value }: ToolSetting): number => parseFloat(value);
const levelOf = ({ value }: ToolSetting): number => {
  const level = LEVELS.findIndex((names) => names.test(value));
  return level < 0 ? NaN : level;
};

/** For a setting whose `strictness` should not fall. With `isNeeded`, having none is looser than having any. */
function fell({ lost, gained }: Shift, strictness: (setting: ToolSetting) => number, isNeeded: boolean): Relaxed {
  const [before, after] = [lost, gained].map((settings) =>
    settings.filter((setting) => !isNaN(strictness(setting))).sort((a, b) => strictness(a) - strictness(b))
  ) as [ToolSetting[], ToolSetting[]];
  if (before[0] && !after[0]) {
    return isNeeded ? [before[0], `${before[0].label} (${before[0].value}) is gone`] : undefined;
  }
  const at = after.findIndex((now, n) => before[n] && strictness(now) < strictness(before[n]));
  return at < 0 ? undefined : [after[at]!, `${after[at]!.label} went from ${before[at]!.value} to ${after[at]!.value}`];
}

function listed(settings: ToolSetting[], verb: string): Relaxed {
  const [first] = settings;
  return first && [first, `${first.label} ${verb} ${listSome([...new Set(settings.map(({ value }) => value))], 3)}`];
}

function ofRule(shift: Shift): Relaxed {
  const off = shift.gained.find((setting) => levelOf(setting) === 0);
  const wasOff = shift.lost.some((setting) => levelOf(setting) === 0);
  return fell(shift, levelOf, !wasOff && shift.lost.some((setting) => levelOf(setting) === 3)) ??
    (off && !wasOff ? [off, `${off.label} is set to ${off.value}`] : undefined);
}

function ofStrictFlag({ lost, gained, now }: Shift): Relaxed {
  const off = gained.find(({ value }) => /^(false|no|off)$/i.test(value));
  if (off) return [off, `${off.label} is switched off`];
  const [gone, isImplied] = [lost.find(isOn), now.some((setting) => setting.name === "strict" && isOn(setting))];
  return gone && gained.length === 0 && (gone.name === "strict" || !isImplied)
    ? [gone, `${gone.label} is gone`]
    : undefined;
}

/** How a setting was relaxed, if it was. */
export function howRelaxed(shift: Shift): Relaxed {
  const { lost, gained, now } = shift;
  const { name, tool, isRule } = (lost[0] ?? gained[0])!;
  if (isRule) return ofRule(shift);
  if (FLOOR.test(name)) {
    return tool === "coverage" || /^(minimum|failunder)/.test(name) ? fell(shift, amountOf, true) : undefined;
  }
  if (CEILING.test(name) && !/^max(workers|fail|concurrency|parallel\w*)$/.test(name)) {
    return fell(shift, (setting) => amountOf(setting) < 0 ? -Infinity : -amountOf(setting), name === "maxwarnings");
  }
  if (STRICT.test(name)) return ofStrictFlag(shift);
  const on = LAX.test(name) ? gained.find(isOn) : undefined;
  if (on) return [on, `${on.label} is switched on`];
  if (name === "filterwarnings") {
    return listed(lost.filter(({ value }) => value === "error"), "lost") ??
      listed(gained.filter(({ value }) => /^ignore(::(Deprecation)?Warning)?$/.test(value)), "gained");
  }
  // The tests that a runner leaves out are for `test-removed` to count.
  if (EXEMPTIONS.test(name) && tool !== "pytest") {
    const isNarrower = ({ value }: ToolSetting): boolean => lost.some((old) => value.startsWith(old.value));
    return listed(
      gained.filter((item) => !NOT_THE_WORK.test(item.value) && !FOR_TESTS.test(item.value) && !isNarrower(item)),
      "gained",
    );
  }
  const isCovered = ({ value }: ToolSetting): boolean =>
    now.some((wider) =>
      wider.name === name && (/^all$/i.test(wider.value) || value.replace(/\d+$/, "") === wider.value)
    );
  // A list that also gains is being swapped for newer names.
  if (!SELECTIONS.test(name) || gained.length > 0) return undefined;
  return listed(lost.filter((item) => !isCovered(item) && !RETIRED.test(item.value)), "lost");
}
