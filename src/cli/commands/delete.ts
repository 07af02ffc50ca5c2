import type { CommonOptions, Define } from "../command.ts";
import { report } from "../output.ts";
import { withDesk } from "../with-desk.ts";

export const define: Define = (command) => {
  command
    .argument("<id>", "the negotiation, which cannot be brought back")
    .action(async (id: string, flags: CommonOptions) => {
      await withDesk(flags, (desk) => desk.delete(id));
      await report(flags, { id, deleted: true }, () => `Erased ${id}.`);
    });
};
