import manifest from "../deno.json" with { type: "json" };

/** `deno task compile` sets this at the top of the bundle. */
const commit = (globalThis as { LC_COMMIT?: string }).LC_COMMIT ?? "from source";

export const VERSION: string = manifest.version;
export const VERSION_LINE = `lc ${VERSION} (${commit})`;
