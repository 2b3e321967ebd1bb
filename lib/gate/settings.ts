import { join } from "node:path";
import { InputError } from "../errors.ts";
import { checkResultGlobs } from "../proof/result_files.ts";
import { type Settings, SETTINGS_FILE } from "../settings/schema.ts";
import { type EntryChecks, parseSettings } from "../settings/settings.ts";
import { decodeText, exists, readText } from "../system/files.ts";
import { tryGit } from "../system/git.ts";
import { findUp } from "../system/places.ts";
import type { Trees } from "../tree/trees.ts";
import { collapseSpace } from "../words.ts";
import { deniedCodes, waivableCodes } from "./codes.ts";

const ENTRY_CHECKS: EntryChecks = {
  deny: (name, code) => deniedCodes([code], name),
  warn: (name, code) => waivableCodes(name, [code]),
  results: (_name, glob) => checkResultGlobs([glob]),
};

/** `version` names where the text is from, if not from the disk: an error's line may be another there. */
function settingsOf(text: string | undefined, version?: string): Settings {
  try {
    return text === undefined ? {} : parseSettings(text, ENTRY_CHECKS);
  } catch (error) {
    if (version === undefined || !(error instanceof InputError)) throw error;
    const hint = `The file counts as it is in ${version}, so commit the fix there`;
    throw new InputError(error.message, error.hint ? `${error.hint}. ${hint}` : hint);
  }
}

export async function settingsIn(trees: Trees, tree: string, version?: string): Promise<Settings> {
  return settingsOf((await trees.read(tree, [SETTINGS_FILE])).get(SETTINGS_FILE), version);
}

/** The settings of the last commit, so that an edit which nobody has seen does not set a job's terms. */
export async function committedSettings(root: string): Promise<{ settings: Settings; warnings: string[] }> {
  const shown = findUp(root, [".git"]) && await tryGit(["cat-file", "blob", `HEAD:./${SETTINGS_FILE}`], { cwd: root });
  const text = shown && shown.exit === 0 ? decodeText(shown.bytes, SETTINGS_FILE) : undefined;
  const path = join(root, SETTINGS_FILE);
  const isEdited = exists(path) && collapseSpace(readText(path)) !== collapseSpace(text ?? "");
  return {
    settings: settingsOf(text, "the last commit"),
    warnings: isEdited
      ? [`${SETTINGS_FILE} counts only as it is committed, and the file on disk differs from that`]
      : [],
  };
}
