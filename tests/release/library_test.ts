import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runTool } from "../../lib/system/programs.ts";
import { REPOSITORY } from "../support/project.ts";
import { PYTHON, shopTest } from "../support/shop.ts";

/** Serves the checkout on loopback, as a host of raw files would. */
function serveCheckout() {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    const text = await Deno.readTextFile(join(REPOSITORY, new URL(url).pathname));
    return new Response(text, { headers: { "content-type": "application/typescript" } });
  });
}

shopTest("mod.ts works outside the checkout with no import map, from a path and over HTTP", PYTHON, async (shop, p) => {
  await p.commit();
  shop.writeTest("T1");
  shop.implement("T1", "42 if n == 21 else n * 3");
  // A cache of its own, which borrows the npm packages that are on this machine already.
  const { npmCache } = JSON.parse((await runTool("deno", ["info", "--json"])).stdout);
  Deno.mkdirSync(p.path("../deno"));
  Deno.symlinkSync(npmCache, p.path("../deno/npm"));
  const server = serveCheckout();
  try {
    for (const origin of [pathToFileURL(REPOSITORY), `http://127.0.0.1:${server.addr.port}`]) {
      p.write(
        "../use.ts",
        `import { extract, gateBranch } from "${origin}/mod.ts";
        const { requirements } = await extract(["ROADMAP.md"]);
        const { findings } = await gateBranch({ base: "main", suite: "${PYTHON.suite}" });
        console.log(requirements.length, findings[0].code);`,
      );
      const env = { ...Deno.env.toObject(), ...p.env, DENO_DIR: p.path("../deno") };
      assert.equal(await p.sh("deno run -A --quiet --no-config ../use.ts", { env }), "4 fitted-branch");
    }
  } finally {
    await server.shutdown();
  }
});
