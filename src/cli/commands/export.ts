import { toWire } from "../../record/wire.ts";
import type { CommonOptions, Define } from "../command.ts";
import { print, printFile, warn } from "../output.ts";
import { keepOutputPrivate } from "../private-output.ts";
import { withDesk } from "../with-desk.ts";

export const define: Define = (command) => {
  command
    .argument("<id>", "the negotiation")
    .option("--csv", "a table of turns, in place of a transcript")
    .addHelpText(
      "after",
      "\nA transcript holds your mandate, limits included. To show the other side a deal, use `receipt`.",
    )
    .action(async (id: string, flags: CommonOptions & { csv?: boolean }) => {
      const transcript = await withDesk(flags, (desk) => desk.transcript(id));
      for (const warning of transcript.warnings ?? []) warn(warning);
      keepOutputPrivate();
      if (!flags.csv || flags.json) return print(JSON.stringify(toWire(transcript)));
      const { CSV_HEADER, csvOf } = await import("../../formats/tables/write-csv.ts");
      await printFile(CSV_HEADER + csvOf(transcript));
    });
};
