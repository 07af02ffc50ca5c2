import { Option } from "commander";
import type { Correction } from "../../record/reading.ts";
import { PUBLIC_ACTS } from "../../record/turn.ts";
import type { Define } from "../command.ts";
import { typedTerms } from "../typed-terms.ts";
import { type DeskFlags, onNegotiation, printStatusAfter } from "../with-desk.ts";

export const define: Define = (command) => {
  onNegotiation(command)
    .argument("[terms...]", "what they really offered, such as price=22800; with nothing, the reading is confirmed")
    .addOption(new Option("--act <act>", "what they really did").choices(PUBLIC_ACTS))
    .option("--waive <label...>", "an added fee or clause that no longer applies")
    .action((id: string, words: string[], flags: DeskFlags & Omit<Correction, "offer">) =>
      printStatusAfter(
        flags,
        async (desk) => {
          const offer = words.length > 0 ? typedTerms(await desk.mandate(id), words) : undefined;
          return desk.correct(id, { act: flags.act, offer, waive: flags.waive }, flags);
        },
        { heard: true },
      ),
    );
};
