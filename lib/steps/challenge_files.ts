import { resolve } from "node:path";
import type { ChallengeCheck } from "../challenge/run_challenge.ts";
import { InputError, Refusal } from "../errors.ts";
import { contentHash } from "../job/challenges.ts";
import { LIMITS } from "../limits.ts";
import { readBytes, realPath, stat } from "../system/files.ts";
import { isInside, relativePath } from "../system/paths.ts";
import { LOOPS } from "../system/places.ts";
import { withoutSecrets } from "../system/secrets.ts";

/** Reads the files of `--with`, which were typed in `cwd` and have to lie below `root`. */
export function readChallengeFiles(typed: readonly string[], root: string, cwd: string): ChallengeCheck["files"] {
  if (typed.length > LIMITS.challengeFiles) {
    throw new InputError(
      `A challenge can bring at most ${LIMITS.challengeFiles} files, and this one has ${typed.length}`,
    );
  }
  const files = typed.map((name) => {
    const place = realPath(resolve(cwd, name));
    const info = stat(place);
    if (!info?.isFile) throw new InputError(`Cannot use --with "${name}": there is no such file`, "Name each file");
    const path = relativePath(realPath(root), place);
    if (!isInside(realPath(root), place) || /(^|\/)\.git\//i.test(path) || path.startsWith(`${LOOPS}/`)) {
      throw new InputError(
        `Cannot use --with "${name}": it is not among the project's files`,
        "Write it where the project's test runner finds it",
      );
    }
    const bytes = readBytes(place, LIMITS.examinedBytes);
    const text = new TextDecoder().decode(bytes);
    if (withoutSecrets(root, text) !== text) {
      throw new Refusal(
        `${path} holds the value of a secret, and the job folder would keep it`,
        "Have the test read the variable when it runs",
      );
    }
    return { path, hash: contentHash(bytes), executable: ((info.mode ?? 0) & 0o100) !== 0, bytes };
  });
  return [...new Map(files.map((file) => [file.path, file])).values()];
}
