// Which files a model follows, told by their paths. A path has forward slashes, and starts at the project's root.
import { posix } from "node:path";
import { isMarkdownPath } from "../requirements/markdown_path.ts";

const INSTRUCTION_FILE =
  /(?:^|\/)(?:(?:agents(?:\.override)?|claude(?:\.local)?|gemini|qwen|copilot-instructions)\.md|\.(?:cursor|windsurf|cline)rules)$|\.(?:prompt|instructions|agent|chatmode)\.md$/i;
const IN_HOST_FOLDER =
  /(?:^|\/)\.(?:claude|codex|cursor|gemini|github|opencode|windsurf|agents?|kiro|roo|continue|qwen)\/(?:commands?|agents?|skills?|rules|prompts|steering|workflows|output-styles)\/|(?:^|\/)\.clinerules\//;
const IN_PLUGIN_FOLDER = /^((?:.*\/)?)(?:commands|agents)\//;
const FOR_PEOPLE = /(?:^|\/)(?:readme|changelog|license|licence|contributing|notice|history)[\w.-]*$/i;
const NOT_IN_USE = /(?:^|\/)(?:node_modules|fixtures|__fixtures__|testdata)\//;

export const isSkillFile = (path: string): boolean => /(?:^|\/)skill\.md$/i.test(path);
export const isCapsulePath = (path: string): boolean => /(?:^|[./])capsule\.jsonc$/.test(path);

/** Whether a file of this name could be an instruction file or a capsule. */
export const mayInstruct = (path: string): boolean =>
  isMarkdownPath(path) || isCapsulePath(path) || /\.\w+rules$/.test(path);

/** What lies around a file, which its own path does not tell. */
export class ProjectLayout {
  readonly #skills: Set<string>;
  readonly #plugins: Set<string>;

  /** `paths` has at least every skill's main file and plugin's manifest. */
  constructor(paths: readonly string[]) {
    this.#skills = new Set(paths.filter(isSkillFile).map((path) => posix.dirname(path)));
    this.#plugins = new Set(paths.flatMap((path) => /^((?:.*\/)?)\.\w+-plugin\/plugin\.json$/.exec(path)?.[1] ?? []));
  }

  /** The folder of the skill that a file is a page of. A skill at the root shares its folder with the project. */
  skillOf(path: string): string | undefined {
    for (let folder = posix.dirname(path); folder !== "." && folder !== "/"; folder = posix.dirname(folder)) {
      if (this.#skills.has(folder)) return folder;
    }
    return this.#skills.has(".") && /^(?:skill\.md$|references?\/)/i.test(path) ? "." : undefined;
  }

  /** Whether it is a page of a skill, a command, an agent or an instruction file. `read` gives its text. */
  isInstruction(path: string, read: () => string): boolean {
    if (NOT_IN_USE.test(path) || FOR_PEOPLE.test(path)) return false;
    // `docs/agents.md` is about agents; hosts look for the name in capitals.
    if (INSTRUCTION_FILE.test(path) && !/(?:^|\/)(?:agents|claude|gemini|qwen)\.md$/.test(path)) return true;
    if (!isMarkdownPath(path)) return false;
    if (IN_HOST_FOLDER.test(path) || this.skillOf(path) !== undefined) return true;
    const plugin = IN_PLUGIN_FOLDER.exec(path)?.[1];
    if (plugin === undefined || /(?:^|\/)docs?\//.test(plugin)) return false;
    return this.#plugins.has(plugin) || /^\ufeff?---\s*\n(?:.*\r?\n){0,40}?description:/.test(read());
  }
}
