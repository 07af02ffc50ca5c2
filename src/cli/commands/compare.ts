import { formatTerms } from "../../deal/context.ts";
import { formatMoney } from "../../deal/money.ts";
import { formatWorth } from "../../desk/cost-change.ts";
import type { CommonOptions, Define } from "../command.ts";
import { columns } from "../layout.ts";
import { print } from "../output.ts";
import { withDesk } from "../with-desk.ts";

export const define: Define = (command) => {
  command.argument("<group>", "the name given to `open --group`").action((group: string, flags: CommonOptions) =>
    withDesk(flags, async (desk) => {
      const quotes = await desk.compare(group);
      if (flags.json) return print(quotes.map((quote) => JSON.stringify(quote)).join("\n"));
      const [best] = quotes;
      const [mandate, { context }] = [await desk.mandate(best?.id ?? ""), await desk.transcript(best?.id ?? "")];
      const rows = quotes.map(({ id, name, terms, allIn, worth, state }) => {
        const gap = worth === null ? 0 : worth - (best?.worth ?? worth);
        return [
          name,
          id,
          state,
          allIn === null ? "-" : formatMoney(context.currency, allIn),
          gap === 0 ? "-" : `${formatWorth(mandate, gap)} ${gap < 0 ? "worse" : "better"}`,
          terms ? formatTerms(context, terms) : "-",
        ];
      });
      return print(columns([["WITH", "ID", "QUOTE", "ALL-IN", "AGAINST THE FIRST", "TERMS"], ...rows]));
    }),
  );
};
