import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { TARGETS, writeRelease } from "../../cli/release/archives.ts";
import { projectTest, REPOSITORY } from "../support/project.ts";
import { finishJob, localRelease } from "./support.ts";

const INSTALLED = "../home/.local/bin/lc";
const install = (p, env) => p.run(["sh", `${REPOSITORY}/cli/release/install.sh`], { env });

projectTest("the script installs from a folder, and a job goes through what it installed", async (p) => {
  const { stdout } = await install(p, { LC_RELEASE: `${await localRelease(p)}/` });
  assert.match(stdout, /^Installed lc \d.* as .*\/\.local\/bin\/lc\nnext: add .* to your PATH\n$/);
  assert.equal(await p.sh("ls -A ~/.local/bin"), "lc");
  await finishJob(p, "~/.local/bin/lc");
  await p.sh("~/.local/bin/lc gate --strict");
});

projectTest(
  "an archive holds the licences of the libraries in it, and not of those that only tests use",
  async (p) => {
    const notices = await p.sh(`tar -xzOf '${await localRelease(p)}/lc-${Deno.build.target}.tar.gz' NOTICES`);
    assert.match(
      notices,
      /^## commander [^]*Permission is hereby granted[^]*^## micromark-core-commonmark /m,
    );
    assert.doesNotMatch(notices, /playwright/);
  },
);

projectTest("it takes a URL, and another folder to install into", async (p) => {
  const LC_RELEASE = pathToFileURL(await localRelease(p)).href;
  await install(p, { LC_RELEASE, LC_INSTALL_DIR: p.path("my tools") });
  assert.match(await p.sh("'my tools/lc' --version"), /^lc \d/);
}, { needs: ["curl"] });

projectTest("a damaged or incomplete release leaves the old lc as it was", async (p) => {
  const refuses = async (LC_RELEASE, message) => {
    const { code, stderr } = await install(p, { LC_RELEASE });
    assert.notEqual(code, 0);
    assert.match(stderr, message);
    assert.equal(await p.sh("ls -A ~/.local/bin && cat ~/.local/bin/lc"), "lc\nold");
  };
  p.write(INSTALLED, "old");
  await refuses("", /give the release's URL or folder/);
  await refuses("absent", /cannot fetch absent\/SHA256SUMS/);
  await refuses(await localRelease(p, []), /this release has no lc-/);
  const folder = await localRelease(p);
  p.append(`${folder}/lc-${Deno.build.target}.tar.gz`, "\0");
  await refuses(folder, /does not match its checksum/);
  await writeRelease(folder, [Deno.build.target], (_, output) => p.write(output, "#!/bin/sh\nexit 1\n"));
  await refuses(folder, /does not start here/);
});

projectTest("each platform gets its own archive of a full release", async (p) => {
  const LC_RELEASE = await localRelease(p, TARGETS);
  const on = (system, processor) => {
    p.stub("uname", `if [ "$1" = -s ]; then echo ${system}; else echo ${processor}; fi`);
    return install(p, { LC_RELEASE });
  };
  const platforms = ["Linux x86_64", "Linux aarch64", "Darwin x86_64", "Darwin arm64", "MINGW64_NT x86_64"];
  for (const [at, platform] of platforms.entries()) {
    await on(...platform.split(" "));
    assert.ok(p.read(INSTALLED + (at === 4 ? ".exe" : "")).includes(TARGETS[at]), platform);
  }
  assert.match((await on("Linux", "riscv64")).stderr, /not built for the processor riscv64/);
}, { needs: ["zip", "unzip"] });

projectTest("a build that fails leaves no release", async (p) => {
  const build = (target, output) => target === TARGETS[0] ? p.write(output, "") : Promise.reject(new Error("offline"));
  await assert.rejects(writeRelease(p.path("release"), TARGETS, build), /offline/);
  assert.ok(!p.exists("release"));
});
