import { messageOf } from "../errors.ts";
import { checkReportPath, renderReport, staleReport } from "../report/render.ts";
import { exists, writeAtomic } from "../system/files.ts";
import type { Conclusion, GateResult } from "../result.ts";

export async function markStale(paths: readonly string[], reason: string): Promise<void> {
  // The first error is the one to show, so a report that cannot be replaced must not hide it.
  await Promise.allSettled(
    paths.filter(exists).map(async (path) => writeAtomic(path, await staleReport(path, reason))),
  );
}

/** Writes what `check` finds to each report. Where it ends without a result, no older report stays to look current. */
export async function withReports(
  paths: readonly string[],
  check: () => Promise<Conclusion>,
): Promise<GateResult> {
  try {
    paths.forEach(checkReportPath);
    const { result, diff, prefix } = await check();
    const rules = paths.some((path) => /\.(sarif|xml)$/i.test(path)) ? (await import("./rules/all.ts")).GATE_RULES : [];
    for (const path of paths) writeAtomic(path, await renderReport(result, path, rules, diff, prefix));
    return result;
  } catch (error) {
    await markStale(paths, messageOf(error));
    throw error;
  }
}
