import { InputError } from "../../lib/errors.ts";
import type { Define } from "../command.ts";

export const define: Define = (command) => {
  command.description("Not built yet").action(() => {
    throw new InputError("lc diff is not built yet");
  });
};
