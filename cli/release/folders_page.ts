// The map of the source, from the line with which each folder's main file opens.
import { join, posix } from "node:path";
import { readText } from "../../lib/system/files.ts";
import { PROJECT } from "./build.ts";
import { code, page, prose, table } from "./markdown.ts";

const OPENING = /^\/\/ This folder (.+)/;

function sourceFilesIn(folder: string): string[] {
  return [...Deno.readDirSync(join(PROJECT, folder))].flatMap(({ name, isDirectory }) =>
    isDirectory ? sourceFilesIn(`${folder}/${name}`) : name.endsWith(".ts") ? [`${folder}/${name}`] : []
  );
}

/** Each folder of the source, with those of its files that say what it is for. */
export function folderPurposes(): [folder: string, mains: { path: string; purpose: string }[]][] {
  const folders = Map.groupBy(["cli", "lib", "extract"].flatMap(sourceFilesIn), (path) => posix.dirname(path));
  return [...folders.keys()].sort().map((folder) => [
    folder,
    (folders.get(folder) ?? []).flatMap((path) => {
      const purpose = OPENING.exec(readText(join(PROJECT, path)))?.[1];
      return purpose ? [{ path, purpose }] : [];
    }),
  ]);
}

export function foldersPage(): string {
  const rows = folderPurposes().flatMap(([folder, mains]) =>
    mains.map((
      { path, purpose },
    ) => [code(`${folder}/`), prose(purpose), `[${code(posix.basename(path))}](../${path})`])
  );
  return page([
    "# Folders",
    "[Architecture](architecture.md) says how these fit together. `tests/` and `fixtures/` mirror them.",
    ...table(["Folder", "This folder…", "Start at"], rows),
  ]);
}
