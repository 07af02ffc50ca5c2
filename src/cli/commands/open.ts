import { InputError } from "../../base/errors.ts";
import type { Define } from "../command.ts";

export const define: Define = (command) => {
  command.allowExcessArguments().action(() => {
    throw new InputError("not_built", `${command.name()} is not built yet.`);
  });
};
