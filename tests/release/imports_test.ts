import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPOSITORY } from "../support/project.ts";

/** Each may import itself and what comes after it. */
const LAYERS = ["cli", "mod.ts", "lib", "extract"];
const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);

const SOURCES = LAYERS.flatMap((layer) =>
  layer.endsWith(".ts")
    ? [layer]
    : readdirSync(join(REPOSITORY, layer), { recursive: true }).map((path) => join(layer, path))
).filter((path) => path.endsWith(".ts")).map((path) => ({
  path,
  text: Deno.readTextFileSync(join(REPOSITORY, path)),
}));

const IMPORTS = SOURCES.flatMap(({ path, text }) =>
  Array.from(text.matchAll(/\b(?:from |import[ (])\s*"(\.[^"]*\.ts)"/g), ([, to]) => [path, join(dirname(path), to)])
).filter(([from, to]) => from !== to); // The examples in mod.ts import it.

Deno.test("imports point one way: cli, mod.ts, lib, extract", () => {
  assert.ok(IMPORTS.length > SOURCES.length);
  assert.deepEqual(IMPORTS.filter(([from, to]) => layerOf(to) < layerOf(from)), []);
});

/** The edges that lie on a cycle or between two: what is left once all sources and sinks are peeled away. */
function edgesInCycles(edges) {
  const [starts, ends] = [0, 1].map((side) => new Set(edges.map((edge) => edge[side])));
  const inner = edges.filter(([from, to]) => ends.has(from) && starts.has(to));
  return inner.length === edges.length ? [...new Set(edges.map((edge) => edge.join(" → ")))] : edgesInCycles(inner);
}

/** An import as one between the two files or folders that lie side by side above its ends. */
function betweenSiblings(paths) {
  const [from, to] = paths.map((path) => path.split("/"));
  const depth = from.findIndex((name, at) => name !== to[at]) + 1;
  return [from, to].map((names) => names.slice(0, depth).join("/"));
}

Deno.test("no import cycle joins files or folders, not even through a type", () => {
  const folders = [["a/x.ts", "b/x.ts"], ["b/y.ts", "a/y.ts"], ["c.ts", "a/x.ts"]];
  assert.deepEqual(edgesInCycles(folders.map(betweenSiblings)), ["a → b", "b → a"]);
  assert.deepEqual(edgesInCycles(IMPORTS.map(betweenSiblings)), []);
});

const pathsWith = (pattern) => SOURCES.filter(({ text }) => pattern.test(text)).map(({ path }) => path);

Deno.test("extract touches no file or process, and only lib/system starts one", () => {
  assert.deepEqual(
    pathsWith(/\bDeno\.|"node:(fs|process)/).filter((path) => path.startsWith("extract/")),
    [],
  );
  const spawning = pathsWith(/new Deno\.Command|"node:child_process"/);
  assert.deepEqual([...new Set(spawning.map(dirname))], ["lib/system"]);
});

Deno.test("no module is imported for its side effects, which the bundle would lose", () => {
  assert.deepEqual(pathsWith(/^import "/m), []);
});

Deno.test("no import needs an import map, and each package has one version", () => {
  const specifiers = SOURCES.flatMap(({ text }) =>
    Array.from(text.matchAll(/(?:^(?:import |export |\} )(?:.* )?from |\bimport\()"([^"]+)"/gm), ([, name]) => name)
  );
  assert.deepEqual(specifiers.filter((name) => !/^(\.|node:|npm:@?[^@]+@\d+\.\d+\.\d+)/.test(name)), []);
  const packages = new Set(specifiers.flatMap((name) => /^npm:(@?[^@]+@[\d.]+)/.exec(name)?.[1] ?? []));
  const versions = Map.groupBy(packages, (name) => name.replace(/@[\d.]+$/, ""));
  assert.ok(versions.has("valibot"));
  assert.deepEqual([...versions.values()].filter((pinned) => pinned.length > 1), []);
});
