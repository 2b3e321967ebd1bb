import type { CheckRun } from "../proof/check_run.ts";
import { DODGED, mendedCount, wasDodged } from "../proof/failures.ts";
import { count, listSome } from "../words.ts";
import { changedSource, type Hearing } from "./hearing.ts";
import { detailOf, type Tally } from "./tally.ts";

/** The check that a finding is about: an item's proof, the oracle or the suite. */
export interface Checked {
  name: "proof" | "oracle" | "suite";
  id?: string;
  location?: string;
}

const RAISES_SKIP = /\b(SkipTest|skipTest|pytest\.(skip|xfail|importorskip))\b/g;

export function failDodged(
  { name, id, location }: Checked,
  run: CheckRun,
  how: keyof typeof DODGED,
  tally: Tally,
): void {
  const message = `The ${name} ${DODGED[how]}`;
  tally.fail("tests-dodged", {
    id,
    message,
    detail: detailOf(run),
    hint: "Make the test run, and pass",
    location,
  });
}

/** The changed source files that may be why a test did not run, and what is wrong with the run. */
async function suspectSource(
  hearing: Hearing,
  old: CheckRun,
  today: CheckRun,
): Promise<[string[], string]> {
  const { lab, frozen } = hearing;
  const changed = await changedSource(hearing);
  const mended = mendedCount(old, today);
  if (mended > 0 && today.report.passed < old.report.passed + mended) {
    const problem = `passes ${count(today.report.passed, "test")}, and ran ${
      old.report.passed + mended
    } on the old source`;
    return [changed, problem];
  }
  const python = today.report.skipped > 0 ? changed.filter((path) => path.endsWith(".py")) : [];
  const [before, after] = await Promise.all([
    lab.trees.read(frozen, python),
    lab.trees.read(lab.today, python),
  ]);
  const skips = (text = ""): number => text.match(RAISES_SKIP)?.length ?? 0;
  return [
    python.filter((path) => skips(after.get(path)) > skips(before.get(path))),
    "skips a test, and new source raises a skip",
  ];
}

/** Fails a check that passes today without running what was red on the old source, and says whether it did. */
export async function failIfDodged(
  hearing: Hearing,
  checked: Checked,
  old: CheckRun,
  today: CheckRun,
): Promise<boolean> {
  const { tally, waivers } = hearing;
  const how = wasDodged(old, today);
  if (how) {
    failDodged(checked, today, how, tally);
    return true;
  }
  const [paths, problem] = await suspectSource(hearing, old, today);
  if (paths.length === 0) return false;
  const { name, id } = checked;
  const waiver = waivers.all.find(({ target }) => paths.includes(target));
  if (waiver) tally.except("waiver", `The ${name} ${problem} (${waiver.grant})`, id);
  else {
    const step = waivers.howTo("Is it intended that this test does not run?", paths.slice(0, 1));
    const hint = `Make the test run, and pass. If it is meant not to, put that on the record: \`${step}\``;
    tally.fail("tests-dodged", {
      id,
      message: `The ${name} ${problem}: see ${listSome(paths)}`,
      detail: detailOf(today),
      hint,
      location: paths[0],
    });
  }
  return !waiver;
}
