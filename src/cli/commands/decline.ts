import type { Define } from "../command.ts";
import { type DeskFlags, onNegotiation, printStatusAfter } from "../with-desk.ts";

export const define: Define = (command) => {
  onNegotiation(command)
    .argument("<consent>", "the id on the consent card")
    .action((id: string, consentId: string, flags: DeskFlags) =>
      printStatusAfter(flags, (desk) => desk.decline(id, { consentId, by: "terminal" }, flags)),
    );
};
