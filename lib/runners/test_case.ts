import { posix } from "node:path";
import type { NamedTest } from "./runner.ts";
import type { Stream } from "./streams.ts";
import type { TestCase } from "./test_report.ts";

/** Takes out of a test's names all that depends on where it ran. */
export function toTestCase(test: NamedTest, { label, folder = "." }: Stream, cwd: string): TestCase {
  const root = slashed(cwd).replace(/\/$/, "");
  const portable = (text: string) => root === "" ? text : text.replaceAll(root, ".").replaceAll(cwd, ".");
  const file = test.file === undefined ? undefined : fromRoot(test.file, root, folder);
  const standsForFile = test.name === test.file;
  const name = standsForFile ? file! : portable(test.name);
  const parents = test.parents.map(portable);
  const place = test.scope === undefined ? [file] : [folder === "." ? "" : folder, test.scope];
  const parameters = portable(test.parameters ?? "").replace(/ at 0x[\da-f]+/gi, "");
  const id = [label, ...(standsForFile ? [] : place), ...parents, name].filter(Boolean).join("::") +
    parameters;
  return {
    id,
    name,
    parents,
    ...(file && { file }),
    status: test.status,
    ...(test.loadError && { loadError: true }),
  };
}

/** Numbers the tests that share an id, in the order they ran. */
export function withDistinctIds(tests: readonly TestCase[]): TestCase[] {
  const seen = new Map<string, number>();
  return tests.map((test) => {
    const place = (seen.get(test.id) ?? 0) + 1;
    seen.set(test.id, place);
    return place === 1 ? test : { ...test, id: `${test.id} (#${place})` };
  });
}

function fromRoot(printed: string, root: string, folder: string): string {
  const path = slashed(printed.startsWith("file://") ? decodeUrl(printed) : printed);
  const isAbsolute = /^(?:\w:)?\//.test(path);
  return isAbsolute ? posix.relative(`/${root}`, `/${path}`) : posix.join(folder, path);
}

function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

function decodeUrl(url: string): string {
  const path = url.slice("file://".length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
