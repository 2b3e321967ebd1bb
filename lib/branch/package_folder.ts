// In a repository of several packages, `lc gate` in the folder of one means that one's tests.
import { posix } from "node:path";
import { simpleCommandsOf } from "../proof/syntax.ts";
import { shellQuote } from "../shell.ts";

const MANIFEST =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|setup\.(py|cfg)|tox\.ini|pytest\.ini|Pipfile|requirements\.txt|go\.(mod|work)|Cargo\.toml|pom\.xml|(build|settings)\.gradle(\.kts)?|(GNUm|[Mm])akefile|CMakeLists\.txt|Gemfile|composer\.json|mix\.exs|pubspec\.yaml|Package\.swift|.*\.(sln|csproj))$/;

/** The folders that hold a manifest. The root is `.`. */
export function packagesAmong(paths: readonly string[]): Set<string> {
  return new Set(paths.filter((path) => MANIFEST.test(posix.basename(path))).map((path) => posix.dirname(path)));
}

/** The nearest of `packages` that is or holds `folder`, short of the root. */
export function packageAround(folder: string, packages: ReadonlySet<string>): string | undefined {
  if (folder === "" || folder === "." || folder.startsWith("../")) return undefined;
  return packages.has(folder) ? folder : packageAround(posix.dirname(folder), packages);
}

/**
 * A command that was typed in a package's folder, as it is run from the root. One that names a path which only the
 * root has, such as `cd api && npm test`, was written for the root.
 */
export function runInPackage(command: string, folder: string, paths: readonly string[]): string {
  const isThere = (wanted: string): boolean => paths.some((path) => `${path}/`.startsWith(posix.join(wanted, "/")));
  // A plain word, as in `make test`, is seldom meant as a path.
  const named = simpleCommandsOf(command).flatMap(({ words }) =>
    words[0] === "cd" ? words.slice(1) : words.filter((word) => /[/.]/.test(word) || word === folder)
  );
  const isForRoot = named.some((word) => isThere(word) && !isThere(posix.join(folder, word)));
  return isForRoot ? command : `cd ${shellQuote(folder)} && ${command}`;
}
