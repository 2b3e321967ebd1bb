import { isAbsolute, relative, sep } from "node:path";

/** `path` as seen from `base`, with forward slashes on every platform. */
export function relativePath(base: string, path: string): string {
  return relative(base, path).split(sep).join("/");
}

export function isInside(folder: string, path: string): boolean {
  const route = relativePath(folder, path);
  return route !== ".." && !route.startsWith("../") && !isAbsolute(route);
}

/** A path as messages show it: relative where it lies below the working directory. */
export function displayPath(path: string): string {
  return isAbsolute(path) && isInside(Deno.cwd(), path) ? relativePath(Deno.cwd(), path) || "." : path;
}

/** Whether two paths may name one file. A runner gives them from a package's folder, or from the repository's top. */
export function sameFile(a: string, b: string): boolean {
  return a === b || a.endsWith(`/${b}`) || b.endsWith(`/${a}`);
}
