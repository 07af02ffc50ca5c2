import type { Define } from "../command.ts";
import { readPastedMessage } from "../input.ts";
import { type DeskFlags, onNegotiation, printStatusAfter } from "../with-desk.ts";

export const define: Define = (command) => {
  onNegotiation(command).action(async (id: string, flags: DeskFlags) => {
    const text = await readPastedMessage("your reply");
    await printStatusAfter(flags, (desk) => desk.edit(id, text, flags));
  });
};
