import { HOSTS } from "../../lib/agent/hosts.ts";
import { install } from "../../lib/agent/install/install.ts";
import { type Define, describe } from "../command.ts";
import { defineInstaller } from "../installer.ts";

export const define: Define = (command, io) => {
  describe(
    command,
    "Give an agent the skill, and the hooks that hold it to the gate",
    "lc install claude",
    "lc install codex --user --dry-run",
  );
  defineInstaller(command, io, install, (name, changed) => {
    const { title, consent } = HOSTS[name];
    return `${changed ? "Installed" : "Already installed"} for ${title}\n` +
      `next: ${consent}. After one turn, lc doctor shows whether the hooks have fired`;
  });
};
