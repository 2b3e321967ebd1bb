import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { findProgram } from "../../lib/system/programs.ts";
import { test } from "./tools.ts";

const CHROMIUM = Deno.env.get("LC_CHROMIUM") ||
  ["chromium", "chromium-browser", "google-chrome"].map(findProgram).find(Boolean);

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/**
 * Runs `body(open)` with headless Chromium. `await open(html, options)` gives a Playwright page that shows the
 * HTML from a file, with Playwright's context `options`. A page that asks for any other URL fails the run.
 */
export async function withBrowser(body) {
  assert.ok(CHROMIUM, "Install Chromium, or set LC_CHROMIUM to its path");
  const { chromium } = await import("npm:playwright-core@1.66.1");
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: QUIET });
  const folder = Deno.makeTempDirSync({ prefix: "lc-page-" });
  const requested = [];
  let pages = 0;
  try {
    await body(async (html, options = {}) => {
      const url = pathToFileURL(join(folder, `${++pages}.html`));
      Deno.writeTextFileSync(url, html);
      const page = await browser.newPage({ offline: true, ...options });
      page.on("request", (request) => request.url() === url.href || requested.push(request.url()));
      await page.goto(url.href);
      return page;
    });
    assert.deepEqual(requested, [], "The page is not self-contained");
  } finally {
    await browser.close();
    Deno.removeSync(folder, { recursive: true });
  }
}

/** A test that gets `open`. */
export function browserTest(name, body) {
  // Playwright keeps timers and pipes of its own.
  test(name, () => withBrowser(body), {
    needs: CHROMIUM ? [] : ["chromium"],
    sanitizeOps: false,
    sanitizeResources: false,
  });
}
