import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { exists } from "../../system/files.ts";
import { displayPath } from "../../system/paths.ts";
import { findProgram } from "../../system/programs.ts";
import { lastFiring } from "../hook/firings.ts";
import { HOOK_EVENTS, type HookEvent, type Host, type HostName } from "../hosts.ts";
import { findHook, type HostSettings, readSettings } from "../install/hook_file.ts";
import { changesFor } from "../install/install.ts";
import { settingsText, siteOf } from "../install/sites.ts";
import { planSkill, type Skill } from "../install/skill_folder.ts";
import { type Diagnosis, examine, type Observation } from "./diagnosis.ts";

export interface HookHealth {
  host: HostName;
  event: HookEvent;
  /** The settings files that set it up. */
  configured: string[];
  /** When the host last called it in this project, in ISO 8601. */
  fired: string | null;
}

type SettingsFile = HostSettings & { name: string };

const Switches = v.object({
  disableAllHooks: v.optional(v.boolean()),
  hooksConfig: v.optional(v.object({ enabled: v.optional(v.boolean()) })),
});
const Plugins = v.object({ enabledPlugins: v.record(v.string(), v.unknown()) });

/** A host's settings files, from the one that counts least to the one that counts most. */
function settingsOf(host: Host, root: string): SettingsFile[] {
  const local = host.name === "claude" ? [join(root, ".claude/settings.local.json")] : [];
  return [...new Set([siteOf(host, undefined).hookFile, siteOf(host, root).hookFile, ...local])]
    .map(settingsText).filter(([text]) => text.trim())
    .map(([text, name]) => ({ ...readSettings(text, name, host), name }));
}

function hasPlugin({ values }: SettingsFile): boolean {
  return v.is(Plugins, values) &&
    Object.entries(values.enabledPlugins).some(([name, on]) => name.startsWith("lc@") && on === true);
}

function switchedOff(files: SettingsFile[]): Observation[] {
  const last = files.flatMap(({ values, name }) => {
    if (!v.is(Switches, values)) return [];
    const on = values.disableAllHooks === undefined ? values.hooksConfig?.enabled : !values.disableAllHooks;
    return on === undefined ? [] : [{ on, name }];
  }).at(-1);
  if (!last || last.on) return [];
  return [{ level: "problem", message: `${last.name} turns all hooks off`, hint: "Take that setting out" }];
}

function observeHook({ event, configured, fired }: HookHealth, { name, consent }: Host): Observation {
  if (configured.length === 0) {
    const past = fired ? `, though it fired at ${fired}` : "";
    return {
      level: "note",
      message: `the ${event} hook is not configured${past}`,
      hint: `lc install ${name}`,
    };
  }
  const where = `the ${event} hook is configured in ${configured.join(" and ")}`;
  if (fired) return { level: "ok", message: `${where}, and last fired at ${fired}` };
  const hint = findProgram("lc") ? `${consent}, and let one turn end` : "Put lc on PATH";
  return { level: "note", message: `${where}, but has never fired here`, hint };
}

function observeSkill(host: Host, root: string, skill: Skill): Observation {
  const [project, user] = [siteOf(host, root), siteOf(host, undefined)];
  const site = [project, user].find(({ skillFolder }) => exists(join(skillFolder, "SKILL.md")));
  const hint = `lc install ${host.name}${site === user ? " --user" : ""}`;
  if (!site) return { level: "note", message: "the skill is not installed", hint };
  const where = `the skill in ${displayPath(site.skillFolder)}`;
  const { files, kept } = planSkill(site.skillFolder, skill, true);
  if (changesFor(files).length > 0) return { level: "note", message: `${where} is not this release's version`, hint };
  return { level: "ok", message: `${where} ${kept.length > 0 ? "has your own edits" : "is current"}` };
}

/** What is set up for a host and what has really run. Nothing, for a host that has neither. */
export function examineHost(
  host: Host,
  root: string,
  skill: Skill,
): { hooks: HookHealth[]; checks: Diagnosis[] } {
  const hooks: HookHealth[] = [];
  const checks = examine(host.name, () => {
    const files = settingsOf(host, root);
    const found = HOOK_EVENTS.map((event) => ({
      host: host.name,
      event,
      configured: files.filter((file) => findHook(file, host, event) || hasPlugin(file)).map(({ name }) => name),
      fired: lastFiring(root, host.name, event) ?? null,
    }));
    // A start alone is no sign of a host: the payloads of some are alike.
    const inUse = found.some(({ event, configured, fired }) => configured.length > 0 || (event === "stop" && fired));
    if (!inUse) return [];
    hooks.push(...found);
    return [
      ...switchedOff(files),
      ...found.map((hook) => observeHook(hook, host)),
      ...host.limit ? [{ level: "note", message: host.limit, hint: "Run a long job with lc loop" } as const] : [],
      ...files.some(hasPlugin) ? [] : [observeSkill(host, root, skill)],
    ];
  });
  return { hooks, checks };
}
