// How a project runs its tests, as far as its manifests tell.
import { shellQuote } from "../shell.ts";
import { cargo, go, gradle, make, maven } from "./build_tools.ts";
import type { Ecosystem, Folder, Suite } from "./ecosystem.ts";
import { deno, packageJson } from "./javascript.ts";
import { python } from "./python.ts";

const ECOSYSTEMS: readonly Ecosystem[] = [packageJson, deno, python, go, cargo, maven, gradle, make];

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

function subfolder({ read, isOnDisk }: Folder, name: string, own: readonly string[]): Folder {
  const inner = (path: string): string => path.slice(name.length + 1);
  return {
    paths: own.map(inner),
    async read(wanted) {
      const texts = await read(wanted.map((path) => `${name}/${path}`));
      return new Map(Array.from(texts, ([path, text]) => [inner(path), text]));
    },
    isOnDisk: (path) => isOnDisk(`${name}/${path}`),
  };
}

async function suitesBelow(root: Folder): Promise<Suite[]> {
  const suites: Suite[] = [];
  const nested = root.paths.filter((path) => path.includes("/"));
  for (const [name, paths] of Map.groupBy(nested, (path) => path.split("/", 1)[0]!)) {
    for (const { command, from, isGuess } of await suitesIn(subfolder(root, name, paths))) {
      if (!isGuess) suites.push({ command: `cd ${shellQuote(name)} && ${command}`, from: `${name}/${from}` });
    }
  }
  return suites;
}

/** The suites that manifests give at the root, or else one folder down, or else those that file names suggest. */
export async function findSuites(project: Folder): Promise<Suite[]> {
  const root = { ...project, paths: project.paths.filter((path) => !NOT_ITS_OWN.test(path)) };
  const atRoot = await suitesIn(root);
  const declared = atRoot.filter(({ isGuess }) => !isGuess);
  if (declared.length > 0) return declared;
  const below = await suitesBelow(root);
  const hasOwnTests = ({ from }: Suite): boolean =>
    !below.some((suite) => suite.from.split("/")[0] === from.split("/")[0]);
  return [...below, ...atRoot.filter(hasOwnTests)];
}
