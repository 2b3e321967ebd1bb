// This folder finds the command that runs a project's tests, from the manifests of each ecosystem.
import { shellQuote } from "../shell.ts";
import { cargoSuite, goSuite, gradleSuite, makeSuite, mavenSuite } from "./build_tools.ts";
import type { Ecosystem, Folder, Suite } from "./ecosystem.ts";
import { denoSuite, packageJsonSuite } from "./javascript.ts";
import { pythonSuite } from "./python.ts";

const ECOSYSTEMS: readonly Ecosystem[] = [
  packageJsonSuite,
  denoSuite,
  pythonSuite,
  goSuite,
  cargoSuite,
  mavenSuite,
  gradleSuite,
  makeSuite,
];

/** The tests in such a folder are not the project's. */
const NOT_ITS_OWN = /(^|\/)(\.[^/]+|node_modules|vendor|third[-_]party|fixtures|testdata|examples?|samples?|docs?)\//;

async function suitesIn(folder: Folder): Promise<Suite[]> {
  const found: (Suite & Pick<Ecosystem, "runBy">)[] = [];
  for (const { suiteIn, runBy } of ECOSYSTEMS) {
    const suite = await suiteIn(folder);
    if (suite) found.push({ ...suite, runBy });
  }
  // Where `make test` runs `go test`, there is one suite and not two.
  const outermost = found.filter((suite) =>
    !found.some((other) => other !== suite && suite.runBy.test(other.recipe ?? ""))
  );
  return outermost.length > 0 ? outermost : found;
}

const ownPaths = (paths: readonly string[]): string[] => paths.filter((path) => !NOT_ITS_OWN.test(path));

/** The suites of the package in the folder `name`, as they are run from the root. `paths` are those below it. */
async function suitesOfPackage({ read, isOnDisk }: Folder, name: string, paths: readonly string[]): Promise<Suite[]> {
  const inner = (path: string): string => path.slice(name.length + 1);
  const suites = await suitesIn({
    paths: ownPaths(paths.map(inner)),
    async read(wanted) {
      const texts = await read(wanted.map((path) => `${name}/${path}`));
      return new Map(Array.from(texts, ([path, text]) => [inner(path), text]));
    },
    isOnDisk: (path) => isOnDisk(`${name}/${path}`),
  });
  return suites.filter(({ isGuess }) => !isGuess).map(({ command, from }) => (
    { command: `cd ${shellQuote(name)} && ${command}`, from: `${name}/${from}`, folder: name }
  ));
}

/**
 * The suites that manifests give at the root. Else they are those of the package that the user stands `within`, or
 * those one folder down and those that file names suggest.
 */
export async function findSuites(project: Folder, within?: string): Promise<Suite[]> {
  const root = { ...project, paths: ownPaths(project.paths) };
  const atRoot = await suitesIn(root);
  const declared = atRoot.filter(({ isGuess }) => !isGuess);
  if (declared.length > 0) return declared;
  if (within) return suitesOfPackage(root, within, project.paths.filter((path) => path.startsWith(`${within}/`)));
  const topOf = (path: string): string => path.split("/", 1)[0]!;
  const below: Suite[] = [];
  for (const [name, paths] of Map.groupBy(root.paths.filter((path) => path.includes("/")), topOf)) {
    below.push(...await suitesOfPackage(root, name, paths));
  }
  return [...below, ...atRoot.filter(({ from }) => !below.some(({ folder }) => folder === topOf(from)))];
}
