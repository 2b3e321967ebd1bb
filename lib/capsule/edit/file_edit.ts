import { posix } from "node:path";
import type { ShownCommand } from "../duties/shown_commands.ts";

/** One file before and after an edit. Its paths start at the repository's root. */
export interface FileEdit {
  path: string;
  /** Another than `path` after a rename. */
  oldPath: string;
  /** None where the file is new. */
  before?: string;
  /** None where it is deleted. */
  after?: string;
  /** It is in this group only because a rule may have moved into it. Its own text is not judged here. */
  onlyReceives?: boolean;
}

export interface InstructionEdits {
  /** Documents that a model follows. Those of one group can pass a rule to each other, as a skill's pages do. */
  documents: FileEdit[][];
  capsules: FileEdit[];
}

export type LossCode =
  | "promise-removed"
  | "promise-weakened"
  | "command-changed"
  | "limit-changed"
  | "tools-widened"
  | "check-removed";

export type CommandEdit = Record<"old" | "now", ShownCommand>;

/** One thing that an edit took away. */
export interface Loss {
  code: LossCode;
  path: string;
  /** In the new file. */
  line?: number;
  message: string;
  was: string[];
  now: string[];
  /** Where it is only about commands that others took the place of. */
  commands?: CommandEdit[];
  /** The promise, for a check of a capsule. */
  id?: string;
}

/** The path from the repository's root of a file that a capsule names. */
export function fileNamedBy(capsule: string, file: string): string {
  return posix.resolve("/", posix.dirname(capsule), file.replaceAll("\\", "/")).slice(1);
}
