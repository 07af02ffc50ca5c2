import type { VNode } from "preact";
import { isPayer, priceTermOf } from "../../deal/mandate.ts";
import { AmountField, DateField, LongField } from "../parts/fields.tsx";
import type { MandateForm } from "./use-answers.ts";

export function MoreAnswers({ form: { answers, mandate, problems, set } }: { readonly form: MandateForm }): VNode {
  return (
    <details class="fold">
      <summary>
        Anything else that helps <small>advertised price, facts, a deadline</small>
      </summary>
      <div class="stack">
        {priceTermOf(mandate) !== undefined && (
          <div class="pair">
            <AmountField
              label="The advertised price"
              unit={mandate.currency}
              value={answers.listPrice}
              problem={problems.listPrice}
              onChange={(listPrice) => set({ listPrice })}
            />
            <AmountField
              label={`The ${isPayer(mandate) ? "most you would pay" : "least you would keep"} in all`}
              hint="A hard limit on the total, with fees."
              unit={mandate.currency}
              value={answers.total}
              problem={problems.total}
              onChange={(total) => set({ total })}
            />
          </div>
        )}
        <LongField
          label="True things that may be said for you"
          hint="One on each line. Replies give no reason that is not here."
          placeholder="I can decide this week."
          value={answers.facts}
          onChange={(facts) => set({ facts })}
        />
        <DateField label="Stop bargaining after" value={answers.deadline} onChange={(deadline) => set({ deadline })} />
      </div>
    </details>
  );
}
