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

Deno.test("imports point one way: cli, mod.ts, lib, extract", () => {
  const imports = SOURCES.flatMap(({ path, text }) =>
    Array.from(
      text.matchAll(/\b(?:from |import[ (])\s*"(\.[^"]*\.ts)"/g),
      ([, to]) => [path, join(dirname(path), to)],
    )
  );
  assert.ok(imports.length > SOURCES.length);
  assert.deepEqual(imports.filter(([from, to]) => layerOf(to) < layerOf(from)), []);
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
