import { HOSTS } from "../../lib/agent/hosts.ts";
import { uninstall } from "../../lib/agent/install/install.ts";
import { type Define, describe } from "../command.ts";
import { defineInstaller } from "../installer.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc uninstall claude"],
    summary: "Remove the skill and the hooks that `lc install` added",
    details: "Jobs and your own settings stay.",
  });
  defineInstaller(
    command,
    io,
    uninstall,
    (name, changed) => `${changed ? "Uninstalled" : "Nothing was installed here"} for ${HOSTS[name].title}`,
  );
};
