import { posix } from "node:path";

/** Takes out of a run's paths all that depends on where it ran. */
export class Paths {
  readonly #cwd: string;
  readonly #root: string;
  readonly #folder: string;

  /** `cwd` is the absolute folder that the command ran in, and `folder` the runner's own, from there. */
  constructor(cwd: string, folder = ".") {
    this.#cwd = cwd;
    this.#root = slashed(cwd).replace(/\/$/, "");
    this.#folder = folder;
  }

  /** `printed` is absolute, relative or a `file:` URL. After `cd DIR` in a check, a relative one stays from `DIR`. */
  fromRoot(printed: string): string {
    const path = slashed(printed.startsWith("file://") ? decodeUrl(printed) : printed);
    const isAbsolute = /^(?:\w:)?\//.test(path);
    return isAbsolute ? posix.relative(`/${this.#root}`, `/${path}`) : posix.join(this.#folder, path);
  }

  /** A text with a dot in place of the folder that the command ran in. */
  portable(text: string): string {
    if (this.#root === "") return text;
    return text.replaceAll(`file://${encodeURI(this.#root)}`, ".").replaceAll(this.#root, ".").replaceAll(
      this.#cwd,
      ".",
    );
  }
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
