import { checkLosses } from "./check_losses.ts";
import { documentLosses } from "./document_losses.ts";
import type { InstructionEdits, Loss } from "./file_edit.ts";

/** All that some edits took away, by file and line. */
export function lossesIn({ documents, capsules }: InstructionEdits): Loss[] {
  const renames = new Map(documents.flat().map(({ oldPath, path }) => [oldPath, path]));
  return [...documents.flatMap(documentLosses), ...capsules.flatMap((edit) => checkLosses(edit, renames))]
    .sort((a, b) => a.path === b.path ? (a.line ?? 0) - (b.line ?? 0) : a.path < b.path ? -1 : 1);
}
