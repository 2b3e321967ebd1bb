import { readFailure } from "./failure.ts";
import { Paths } from "./paths.ts";
import type { NamedTest } from "./runner.ts";
import type { Stream } from "./streams.ts";
import type { TestCase } from "./test_report.ts";

/** Takes out of a test's names all that depends on where it ran, and finds why it failed. */
export function toTestCase(test: NamedTest, { label, folder = "." }: Omit<Stream, "lines">, cwd: string): TestCase {
  const paths = new Paths(cwd, folder);
  const file = test.file === undefined ? undefined : paths.fromRoot(test.file);
  const standsForFile = test.name === test.file;
  const name = standsForFile ? file! : paths.portable(test.name);
  const parents = test.parents.map((parent) => paths.portable(parent));
  const place = test.scope === undefined ? [file] : [folder === "." ? "" : folder, test.scope];
  const parameters = paths.portable(test.parameters ?? "").replace(/ at 0x[\da-f]+/gi, "");
  const id = [label, ...(standsForFile ? [] : place), ...parents, name].filter(Boolean).join("::") +
    parameters;
  return {
    id,
    name,
    parents,
    ...(parameters && { parameters }),
    ...(file && { file }),
    status: test.status,
    ...(test.loadError && { loadError: true }),
    ...(test.status === "failed" && { failure: readFailure(test, paths) }),
  };
}

/** Numbers the tests that share an id, in the order they ran. */
export function withNumberedRepeats(tests: readonly TestCase[]): TestCase[] {
  const seen = new Map<string, number>();
  return tests.map((test) => {
    const place = (seen.get(test.id) ?? 0) + 1;
    seen.set(test.id, place);
    return place === 1 ? test : { ...test, id: `${test.id} (#${place})` };
  });
}
