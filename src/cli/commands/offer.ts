import type { Define } from "../command.ts";
import { typedTerms } from "../typed-terms.ts";
import { type DeskFlags, onNegotiation, printStatusAfter } from "../with-desk.ts";

export const define: Define = (command) => {
  onNegotiation(command)
    .argument("<terms...>", 'such as 21500, or price=21500 warranty="1 year"')
    .action((id: string, words: string[], flags: DeskFlags) =>
      printStatusAfter(flags, async (desk) => desk.offer(id, typedTerms(await desk.mandate(id), words), flags)),
    );
};
