import { isAbsolute, posix, sep } from "node:path";
import { unescape } from "node:querystring";
import { isInside, relativePath } from "../system/paths.ts";
import { shorten, stripEscapes } from "../words.ts";
import { hashText, hashWords } from "./line_hashes.ts";
import type { Scan, Sighting } from "./scan.ts";

const LONGEST_MESSAGE = 2000;

/** Makes a scan comparable with one from another day or folder. */
export function tidy(scan: Scan, root: string): Scan {
  const { sightings, covered, retried } = scan;
  const prefix = root.endsWith(sep) ? undefined : root + sep;
  const local = (text: string): string => prefix ? text.replaceAll(prefix, "") : text;
  const paths = new Map<string, string>();
  const pathOf = (given: string): string => paths.get(given) ?? paths.set(given, projectPath(given, root)).get(given)!;
  const sharedKeys = repeatedIn(sightings.map(({ key }) => key));
  const sharedPrints = repeatedIn(sightings.flatMap(({ fingerprints }) => Object.values(fingerprints ?? {})));
  const tidyOne = ({ quote, inFormat1, ...sighting }: Sighting): Sighting => ({
    ...sighting,
    message: shorten(local(stripEscapes(sighting.message)), LONGEST_MESSAGE),
    path: sighting.path && pathOf(sighting.path),
    subject: sighting.subject && local(sighting.subject),
    // What several findings share identifies none of them.
    key: sighting.key && !sharedKeys.has(sighting.key) ? local(sighting.key) : undefined,
    fingerprints: without(sighting.fingerprints, sharedPrints),
    ...quote && { quoteHash: hashText(quote), wordHashes: hashWords(quote) },
    ...inFormat1 && { inFormat1: tidyOne(inFormat1) },
  });
  return {
    ...scan,
    sightings: sightings.map(tidyOne),
    covered: covered && new Set([...covered].map(local)),
    hadAbsolutePaths: [...paths.keys()].some((given) => isAbsolute(plainPath(given))),
    retried: retried?.map(local),
  };
}

/** A path, also where it is given as a `file:` address. */
export function plainPath(given: string): string {
  return given.startsWith("file:")
    ? unescape(given).replace(/^file:(?:\/\/(?:localhost)?)?(?:\/(?=[A-Za-z]:))?/, "")
    : given;
}

function projectPath(given: string, root: string): string {
  const path = plainPath(given);
  const local = isAbsolute(path) && isInside(root, path) ? relativePath(root, path) : path;
  return /^\w\w+:\/\//.test(local) ? local : posix.normalize(local.replaceAll("\\", "/"));
}

function repeatedIn(values: readonly (string | undefined)[]): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const value of values) if (value !== undefined) (seen.has(value) ? repeated : seen).add(value);
  return repeated;
}

function without(fingerprints: Sighting["fingerprints"], shared: Set<string>): Sighting["fingerprints"] {
  const own = Object.entries(fingerprints ?? {}).filter(([, value]) => !shared.has(value));
  return own.length > 0 ? Object.fromEntries(own) : undefined;
}
