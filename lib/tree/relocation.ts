import { delimiter, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { exists, listFolder } from "../system/files.ts";
import { isInside } from "../system/paths.ts";
import { childEnvironment } from "../system/programs.ts";
import { escapeRegExp } from "../words.ts";

/** Files in which an installer writes the project's own path: editable installs, launchers and settings. */
const HOLDS_PATHS =
  /(\.pth|\.egg-link|\/__editable__[^/]*\.py|\/_[^/]*editable[^/]*\.py|\/(\.?bin|Scripts)\/[^/]+|\/\.env[^/]*)$/;
const LARGEST_LAUNCHER = 256 * 1024;

export function activePythonEnvironment(): string | undefined {
  return Deno.env.get("VIRTUAL_ENV") || Deno.env.get("CONDA_PREFIX") || undefined;
}

/** Points at the scratch tree whatever points at the user's. */
export class Relocation {
  readonly #from: string;
  readonly #to: string;
  readonly #mention: RegExp;

  constructor(from: string, to: string) {
    this.#from = from;
    this.#to = to;
    this.#mention = new RegExp(`(?<![\\w.-])${escapeRegExp(from)}(?![\\w.-])`, "g");
  }

  path(path: string): string {
    const movable = isAbsolute(path) && isInside(this.#from, path) && !isInside(this.#to, path);
    return movable ? join(this.#to, relative(this.#from, path)) : path;
  }

  /** The target for the copy of the link at `path`. One that leaves the project still has to arrive. */
  link(path: string, target: string): string {
    const arrives = resolve(dirname(path), target);
    return isInside(this.#from, arrives) ? this.path(target) : arrives;
  }

  mayRewrite(path: string, size: number): boolean {
    return size <= LARGEST_LAUNCHER && HOLDS_PATHS.test(path.replaceAll("\\", "/"));
  }

  /** The new content of a text file that names the user's tree; undefined where a plain copy will do. */
  rewrite(path: string): string | undefined {
    const text = Deno.readTextFileSync(path);
    const rewritten = text.replace(this.#mention, () => this.#to);
    return rewritten === text || /[\0\ufffd]/.test(text) ? undefined : rewritten;
  }

  /** The variables that have to change for a command in the scratch tree. */
  environment(): Record<string, string> {
    const changed: Record<string, string> = {};
    for (const [name, value] of Object.entries(childEnvironment())) {
      if (!value.includes(this.#from) || /^(PWD|HOME|TMPDIR|XDG_\w+|LOOP_JOB)$/.test(name)) continue;
      // A tool that the scratch tree lacks may stay the user's; code on an import path may not.
      const importPath = /.(PATH|LIB)$/.test(name);
      changed[name] = value.split(delimiter)
        .map((entry) => importPath || exists(this.path(entry)) ? this.path(entry) : entry).join(delimiter);
    }
    const editable = this.#outsideEditableInstalls();
    if (editable.length > 0) {
      changed.PYTHONPATH = [changed.PYTHONPATH ?? Deno.env.get("PYTHONPATH") ?? [], editable].flat().join(
        delimiter,
      );
    }
    if (Deno.env.get("CARGO_TARGET_DIR")) changed.CARGO_TARGET_DIR = join(this.#to, "target");
    return changed;
  }

  /** An active Python environment outside the project is not copied, so its editable installs are overridden. */
  #outsideEditableInstalls(): string[] {
    const environment = activePythonEnvironment();
    if (!environment || isInside(this.#from, environment)) return [];
    return listFolder(join(environment, "lib")).map(({ name }) => join(environment, "lib", name, "site-packages"))
      .flatMap((site) =>
        listFolder(site).filter(({ name }) => name.endsWith(".pth")).map(({ name }) => join(site, name))
      )
      .flatMap((file) => Deno.readTextFileSync(file).split(/\r?\n/))
      .filter((line) => this.path(line) !== line)
      .map((line) => this.path(line));
  }
}
