import { InputError } from "../../errors.ts";
import { parseJunit } from "../../junit.ts";
import type { Scan, Sighting } from "../scan.ts";

/** Reads one JUnit XML report, or several in a row. A test that was skipped is not covered. */
export function readJunit(text: string, name: string): Scan {
  const sightings: Sighting[] = [];
  const covered = new Set<string>();
  const repeats = new Map<string, number>();
  for (const { suitePath, classname, name: own, file, line, outcome, failures } of parseJunit(text, name).cases) {
    const names = [...suitePath, classname, own];
    const title = names.filter((part, at) => part && part !== names[at - 1]).join(" › ") || "(no name)";
    const place = `${file ?? ""} ${title}`.trim();
    const repeat = (repeats.get(place) ?? 0) + 1;
    repeats.set(place, repeat);
    const subject = repeat > 1 ? `${place} #${repeat}` : place;
    if (outcome === "skipped") continue;
    covered.add(subject);
    if (outcome === "passed") continue;
    const cause = failures[0]!.message.split("\n", 1)[0];
    sightings.push({ key: subject, subject, message: cause ? `${title}: ${cause}` : title, path: file, line });
  }
  if (repeats.size === 0) throw new InputError(`${name}: the JUnit report has no test case`);
  return { sightings, covered };
}
