import { formatTerms } from "../../deal/context.ts";
import { formatWorth } from "../../deal/format-worth.ts";
import { formatMoney } from "../../deal/money.ts";
import { isItemised } from "../../desk/shown-lines.ts";
import type { CommonOptions, Define } from "../command.ts";
import { columns } from "../layout.ts";
import { bold, jsonText, print, printable } from "../output.ts";
import { renderLines } from "../render-worksheet.ts";
import { withDesk } from "../with-desk.ts";

export const define: Define = (command) => {
  command.argument("<group>", "the name given to `open --group`").action((group: string, flags: CommonOptions) =>
    withDesk(flags, async (desk) => {
      const quotes = await desk.compare(group);
      if (flags.json) return print(quotes.map((quote) => jsonText(quote)).join("\n"));
      const [best] = quotes;
      const [mandate, { context }] = [await desk.mandate(best?.id ?? ""), await desk.transcript(best?.id ?? "")];
      const rows = quotes.map(({ id, name, terms, allIn, worth, state }) => {
        const gap = worth === null ? 0 : worth - (best?.worth ?? worth);
        return [
          name,
          id,
          state,
          allIn === null ? (terms ? "not known" : "-") : formatMoney(context.currency, allIn),
          gap === 0 ? "-" : `${formatWorth(mandate, gap)} ${gap < 0 ? "worse" : "better"}`,
          terms ? formatTerms(context, terms) : "-",
        ];
      });
      const totalName = Object.keys(mandate.fees ?? {}).length > 0 ? "All-in, with your own fees" : "Total";
      const sheets = quotes
        .filter(({ lines }) => isItemised(lines))
        .map(
          ({ name, lines, allIn }) =>
            `${bold(printable(name))}\n${renderLines({ lines, total: allIn }, context.currency, totalName)}`,
        );
      const table = columns([["WITH", "ID", "QUOTE", "ALL-IN", "AGAINST THE FIRST", "TERMS"], ...rows]);
      return print([table, ...sheets].join("\n\n"));
    }),
  );
};
