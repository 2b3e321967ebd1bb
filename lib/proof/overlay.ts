import { withoutTick } from "../requirements/box_marks.ts";
import type { Edit, Trees } from "../tree/trees.ts";
import { type Checks, tasksIn } from "./check_files.ts";
import { mayHoldTestSettings, withTestSettingsOf } from "./test_settings.ts";

/** The edits that give the tree `onto` the checks of the tree `from`. */
export async function checkEdits(trees: Trees, checks: Checks, from: string, onto: string): Promise<Edit[]> {
  const changes = await trees.diff(onto, from);
  const edits = changes.filter(({ path }) => checks.has(path)).map(({ path, after }): Edit => [path, after]);
  const manifests = changes.map(({ path }) => path)
    .filter((path) => !checks.has(path) && checks.tasks.some(({ manifest }) => manifest === path));
  const [donors, hosts] = await Promise.all([trees.read(from, manifests), trees.read(onto, manifests)]);
  for (const [path, text] of hosts) {
    const [wanted, present] = [tasksIn(donors.get(path)), tasksIn(text)];
    const names = checks.tasks.filter(({ manifest, name }) => manifest === path && wanted[name] !== present[name]);
    if (names.length === 0) continue;
    const { editJsonc } = await import("../jsonc.ts");
    const distinct = [...new Set(names.map(({ name }) => name))];
    edits.push([
      path,
      distinct.reduce((edited, name) => editJsonc(edited, ["scripts", name], wanted[name]), text),
    ]);
  }
  return edits;
}

/** The edits that give the manifests of `onto` the test settings of `from`. Each takes the place of one in `earlier`. */
export async function testSettingsEdits(
  trees: Trees,
  from: string,
  onto: string,
  earlier: readonly Edit[],
): Promise<Edit[]> {
  const edited = new Map(earlier);
  // A manifest that went with its package stays gone, and one that is a check is put back whole.
  const paths = (await trees.diff(from, onto)).filter(({ path, after }) =>
    mayHoldTestSettings(path) && (after || !path.includes("/")) &&
    (!edited.has(path) || typeof edited.get(path) === "string")
  ).map(({ path }) => path);
  const [donors, hosts] = await Promise.all([trees.read(from, paths), trees.read(onto, paths)]);
  const edits = await Promise.all(paths.map(async (path): Promise<Edit> => {
    const host = edited.get(path) as string | undefined ?? hosts.get(path) ?? "";
    return [path, await withTestSettingsOf(path, donors.get(path) ?? "", host)];
  }));
  return edits.filter(([, text]) => text !== undefined);
}

/**
 * The edits that give the Rust files of `onto` the inline tests of `from`, where most Rust unit tests live.
 * A file that `from` lacks keeps its own, unless `ofNewFiles` is set.
 */
export async function inlineTestEdits(
  trees: Trees,
  checks: Checks,
  from: string,
  onto: string,
  { ofNewFiles = false } = {},
): Promise<Edit[]> {
  const paths = (await trees.diff(from, onto)).map(({ path }) => path).filter((path) =>
    path.endsWith(".rs") && !checks.has(path)
  );
  if (paths.length === 0) return [];
  const { splitInlineTests } = await import("./inline_tests.ts");
  const [donors, hosts] = await Promise.all([trees.read(from, paths), trees.read(onto, paths)]);
  return [...hosts].filter(([path]) => ofNewFiles || donors.has(path)).flatMap(([path, text]): Edit[] => {
    const [{ tests }, host] = [splitInlineTests(donors.get(path) ?? ""), splitInlineTests(text)];
    return tests === host.tests ? [] : [[path, `${host.code}\n${tests}`]];
  });
}

/** The edits that tick the boxes in `onto` which are ticked in `from`. */
async function tickEdits(
  trees: Trees,
  { documents, has }: Checks,
  from: string,
  onto: string,
): Promise<Edit[]> {
  const paths = (await trees.diff(onto, from)).map(({ path }) => path).filter((path) =>
    documents.includes(path) && !has(path)
  );
  const [donors, hosts] = await Promise.all([trees.read(from, paths), trees.read(onto, paths)]);
  return Array.from(hosts, ([path, text]) => {
    const ticked = new Map(
      donors.get(path)?.split("\n").map((line) => [withoutTick(line), line]),
    );
    return [path, text.split("\n").map((line) => ticked.get(withoutTick(line)) ?? line).join("\n")];
  });
}

/** The source of `source` with the checks and the ticks of `checksFrom`. */
export async function withChecksOf(
  trees: Trees,
  checks: Checks,
  checksFrom: string,
  source: string,
): Promise<string> {
  const edits = await Promise.all(
    [checkEdits, tickEdits].map((editsOf) => editsOf(trees, checks, checksFrom, source)),
  );
  return trees.compose(source, edits.flat());
}
