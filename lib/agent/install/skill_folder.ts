import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { exists, readText } from "../../system/files.ts";
import { shortHash } from "../../system/hash.ts";
import { StoredFormat } from "../../stored.ts";

/** The skill's pages, by their paths inside its folder. */
export type Skill = Readonly<Record<string, string>>;

/** What a file is to hold; undefined takes it away. */
export type Wanted = [path: string, content: string | undefined];

export interface SkillPlan {
  files: Wanted[];
  /** Pages that someone has edited, and which stay as they are. */
  kept: string[];
}

/** Lists the pages as they were installed, which tells an older release's page from an edited one. */
const MANIFEST = ".installed.json";
const ManifestSchema = v.object({
  pages: v.record(
    v.pipe(v.string(), v.regex(/^([\w-]+\/)*[\w-]+\.md$/, "expected a page's name")),
    v.string(),
  ),
});
const STORED = new StoredFormat(1, ManifestSchema);

const fingerprint = (text: string): string => shortHash(text.replaceAll("\r\n", "\n"));

/** Plans to bring `folder` to this release's `skill`, or with `present` false to take the skill out. */
export function planSkill(folder: string, skill: Skill, present: boolean, force = false): SkillPlan {
  const manifest = join(folder, MANIFEST);
  const installed = STORED.read(manifest)?.pages ?? {};
  const pages = Object.fromEntries(Object.entries(skill).map(([page, text]) => [page, fingerprint(text)]));
  const plan: SkillPlan = { files: [], kept: [] };
  for (const page of Object.keys({ ...pages, ...installed })) {
    const path = join(folder, page);
    const found = exists(path) ? fingerprint(readText(path)) : undefined;
    const edited = found !== undefined && found !== installed[page] && found !== pages[page];
    if (edited && !force) plan.kept.push(path);
    else plan.files.push([path, present ? skill[page] : undefined]);
  }
  plan.files.push([manifest, present ? STORED.text({ pages }) : undefined]);
  return plan;
}
