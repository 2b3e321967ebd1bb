// Kills a command outright. Writing takes a small part of a run, so most kills are aimed at it.
import * as fc from "npm:fast-check@5.0.1";
import { within } from "../../lib/system/clock.ts";

/**
 * Runs a command, and kills it after `moment.ms`, or once it has made `moment.changes` changes below `folder`.
 * With no moment it runs to its end. Gives `{ code, isKilled, stderr, ms, changes }`.
 */
export async function runUntil(p, argv, folder, moment = {}) {
  const watcher = Deno.watchFs(p.path(folder));
  const began = performance.now();
  const child = p.spawn(argv);
  const ended = child.output();
  const kill = () => {
    try {
      child.kill("SIGKILL");
    } catch {
      // It has ended by itself.
    }
  };
  let changes = 0;
  const watched = (async () => {
    for await (const { kind } of watcher) if (kind !== "access" && ++changes === moment.changes) kill();
  })();
  if (moment.ms !== undefined && !await within(moment.ms, ended)) kill();
  const { code, signal, stderr } = await ended;
  const ms = performance.now() - began;
  watcher.close();
  await watched;
  return { code, isKilled: signal === "SIGKILL", stderr: new TextDecoder().decode(stderr), ms, changes };
}

/** Seeded moments within a run like `whole`. Two in three are at one of its changes, and the third is at any time. */
export async function momentsIn(whole, settings) {
  const shares = await fc.sample(fc.noBias(fc.nat(999)), settings);
  return shares.map((share, at) =>
    at % 3 === 2 ? { ms: whole.ms * share / 1000 } : { changes: 1 + Math.floor(whole.changes * share / 1000) }
  );
}
