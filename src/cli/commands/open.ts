import { loadMandate } from "../../formats/mandate-file.ts";
import type { Define } from "../command.ts";
import { type OpeningFlags, openOptionsOf, withOpeningFlags } from "../opening-flags.ts";
import { printStatusAfter } from "../with-desk.ts";

export const define: Define = (command) => {
  withOpeningFlags(command)
    .argument("<mandate>", "a YAML or JSON file; `dealwright init` writes one")
    .option("--idempotency-key <key>", "makes a retry harmless: the same key gives the same negotiation")
    .action(async (path: string, flags: OpeningFlags) => {
      const mandate = await loadMandate(path);
      await printStatusAfter(flags, (desk) => desk.open(mandate, openOptionsOf(flags)));
    });
};
