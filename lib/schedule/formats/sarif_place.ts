import { isAbsolute } from "node:path";
import { unescape } from "node:querystring";
import { InputError } from "../../errors.ts";
import { LIMITS } from "../../limits.ts";
import { isInside, relativePath } from "../../system/paths.ts";
import { plainPath } from "../tidy.ts";
import type { SarifLocation, SarifRun } from "./sarif_schema.ts";

/** The names that tools give to the top of the checkout. */
const ROOT_ID = /^%?(?:(?:src|source|project|repo|repository)?_?root(?:path|dir)?|workspace|pwd)%?$/i;
const ABSOLUTE = /^(?:[a-z][a-z\d+.-]*:|\/)/i;

export interface SarifPlace {
  /** As the result has it. */
  written?: string;
  path?: string;
  /** The folders that its bases put before it, up to the outermost base. */
  folders: string;
  /** The outermost base, unless that is the top of the checkout. */
  base?: string;
}

/**
 * Follows a location through `uriBaseId` and `originalUriBaseIds`. The outermost base says where the checkout lay,
 * which differs from machine to machine, so it is kept only where it lies in the project at `root`.
 */
export function resolveLocation(
  given: SarifLocation | null | undefined,
  run: SarifRun,
  root: string,
  name: string,
): SarifPlace {
  const location = given?.uri ? given : run.artifacts[given?.index ?? -1]?.location;
  if (!location?.uri) return { folders: "" };
  const written = decode(location.uri);
  let [folders, id] = ["", ABSOLUTE.test(location.uri) ? undefined : location.uriBaseId];
  for (let depth = 0; id; depth++) {
    if (depth > LIMITS.nesting) throw new InputError(`${name}: the uriBaseId "${id}" is defined by way of itself`);
    const { uri, uriBaseId }: SarifLocation = run.originalUriBaseIds[id] ?? {};
    const folder = uri ? decode(uri).replace(/[\\/]?$/, "/") : "";
    if (ABSOLUTE.test(folder)) {
      const top = plainPath(folder);
      const inProject = isAbsolute(top) && isInside(root, top);
      // Folders that the report itself names are parts of the project, so they must not look like a checkout's.
      const start = !inProject ? "" : folders ? `./${relativePath(root, top)}/` : top;
      const path = start + folders + written;
      return { written, path, folders, base: ROOT_ID.test(id) ? undefined : id };
    }
    folders = folder.replace(/^\.\//, "") + folders;
    if (!uriBaseId) {
      return { written, path: folders + written, folders, base: uri || ROOT_ID.test(id) ? undefined : id };
    }
    id = uriBaseId;
  }
  return { written, path: written, folders };
}

/** `tidy` decodes a `file:` address. */
function decode(uri: string): string {
  return uri.startsWith("file:") ? uri : unescape(uri);
}
