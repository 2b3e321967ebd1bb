import { join } from "node:path";
import * as v from "npm:valibot@1.6.0";
import { now } from "../../system/clock.ts";
import { shortHash } from "../../system/hash.ts";
import { findRoot, findUp, stateFolder, writableStateFolder } from "../../system/places.ts";
import type { HookEvent, HostName } from "../hosts.ts";
import { StoredFormat } from "../../stored.ts";

const FIRING = new StoredFormat(1, v.object({ time: v.string() }));

function firingFile(state: string, place: string, host: HostName, event: HookEvent): string {
  const project = findUp(place, [".git"]) ?? findRoot(place);
  return join(state, "hooks", shortHash(project), `${host}-${event}.json`);
}

/** Notes that a host really called a hook in the project around `place`, which no settings file can show. */
export function noteFiring(place: string, host: HostName, event: HookEvent): void {
  FIRING.write(firingFile(writableStateFolder(), place, host, event), { time: now().toISOString() });
}

/** When that last happened, in ISO 8601. A sandbox can read the usual state folder, where hooks write. */
export function lastFiring(place: string, host: HostName, event: HookEvent): string | undefined {
  return [stateFolder(), writableStateFolder()]
    .flatMap((state) => FIRING.read(firingFile(state, place, host, event))?.time ?? []).sort().at(-1);
}
