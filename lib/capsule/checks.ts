import type { CapsuleCheck } from "./check.ts";
import { forbid } from "./checks/forbid.ts";
import { guard } from "./checks/guard.ts";
import { keeps } from "./checks/keeps.ts";
import { limit } from "./checks/limit.ts";
import { requireMatch } from "./checks/require.ts";
import { states } from "./checks/states.ts";
import type { CheckKind, CheckOf } from "./schema.ts";

/** A check is only asked about a file that is there, so nothing is left for this one to do. */
const exists = (): CapsuleCheck => ({
  judge: () => ({ support: [] }),
  mutants: () => [{ name: "the file is removed" }],
});

const BUILDERS: { [K in CheckKind]: (written: CheckOf<K>, location: string) => CapsuleCheck } = {
  exists,
  states,
  keeps,
  guard,
  require: requireMatch,
  forbid,
  limit,
};

/** Makes a check ready to run. A bad regex or pin is an `InputError` that names `location`. */
export function buildCheck<K extends CheckKind>(kind: K, written: CheckOf<K>, location: string): CapsuleCheck {
  return BUILDERS[kind](written, location);
}
