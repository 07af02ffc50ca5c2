import type { CommonOptions, Define } from "../command.ts";
import { report } from "../output.ts";
import { withDesk } from "../with-desk.ts";

export const define: Define = (command) => {
  command
    .argument("<id>", "the negotiation")
    .addHelpText("after", "\nA receipt holds no limit. Anyone can check it with `dealwright verify --receipt FILE`.")
    .action(async (id: string, flags: CommonOptions) => {
      await report(flags, await withDesk(flags, (desk) => desk.receipt(id)), (receipt) =>
        JSON.stringify(receipt, null, 2),
      );
    });
};
