import { HOSTS } from "../../lib/agent/hosts.ts";
import { install } from "../../lib/agent/install/install.ts";
import { type Define, describe } from "../command.ts";
import { defineInstaller } from "../installer.ts";

export const define: Define = (command, io) => {
  describe(command, {
    examples: ["lc install claude", "lc install codex --user --dry-run"],
    summary: "Set up a coding agent to use lc",
    details: "It adds a skill that teaches the agent the steps, and hooks that send the agent back when it ends a " +
      "turn on an unfinished job. Your own settings stay. The files hold no path of this machine, so commit " +
      "them. After you upgrade lc, run it again to update the skill.",
  });
  defineInstaller(command, io, install, (name, changed) => {
    const { title, consent } = HOSTS[name];
    return `${changed ? "Installed" : "Already installed"} for ${title}\n` +
      `next: ${consent}. After one turn, lc doctor shows whether the hooks have fired`;
  });
};
