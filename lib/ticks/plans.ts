import { ProjectLayout } from "../capsule/instruction_files.ts";
import { isMarkdownPath } from "../requirements/markdown_path.ts";
import type { ChangedFile } from "../fitted/work.ts";

const TICK = /\[ ?[xX] ?\\?\]|[☑☒]/;
/** A form to be filled in, a sample, or someone else's document. */
const NO_PLAN =
  /(^|\/)(templates?|\w+_template|examples?|samples?|(__)?fixtures(__)?|test[-_]?data|(__)?snapshots(__)?|vendor|node_modules|third[-_]party)\/|(^|[/._-])(template|tmpl|example|sample)\.\w+$|(^|\/)template[._-][^/]*$/i;

/** The changed documents in which a tick is or was somebody's word that work is done. `paths` are all of head's. */
export function plansAmong(changes: readonly ChangedFile[], paths: readonly string[]): ChangedFile[] {
  const layout = new ProjectLayout(paths);
  return changes.filter(({ path, before = "", after }) =>
    isMarkdownPath(path) && (TICK.test(before) || TICK.test(after)) && !NO_PLAN.test(path) &&
    !layout.isInstruction(path, () => after)
  );
}
