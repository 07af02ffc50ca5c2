import { InputError } from "../../base/errors.ts";
import type { Define } from "../command.ts";
import { type StyleFlags, styleOf, withStyleFlags } from "../opening-flags.ts";
import { type DeskFlags, onNegotiation, printStatusAfter } from "../with-desk.ts";

export const define: Define = (command) => {
  withStyleFlags(onNegotiation(command)).action(async (id: string, flags: DeskFlags & StyleFlags) => {
    const style = styleOf(flags);
    if (Object.keys(style).length === 0) {
      throw new InputError("usage", "Say what to change: --tone, --channel, --sign or --greet.");
    }
    await printStatusAfter(flags, (desk) => desk.restyle(id, style, flags));
  });
};
