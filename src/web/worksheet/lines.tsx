import type { ComponentChildren, VNode } from "preact";
import { formatMoney } from "../../deal/money.ts";
import { noteOn, type ShownLine } from "../../desk/shown-lines.ts";
import type { Worksheet } from "../../desk/worksheet.ts";
import { shownSum, shownTotal } from "./words.ts";

interface Props<Line> extends Partial<Pick<Worksheet, "length" | "laterYears" | "isTotalStated">> {
  readonly currency: string | undefined;
  readonly lines: readonly Line[];
  readonly total: number | null;
  /** These two count the mandate's own `fees` too. */
  readonly allIn?: number | null;
  readonly atLeast?: number | null;
  readonly buttonsFor?: (line: Line) => ComponentChildren;
}

/** Each line beside the words that it came from, then the total. The worksheet, the card and the receipt all use it. */
export function Lines<Line extends ShownLine>(props: Props<Line>): VNode {
  const { currency, lines, total, allIn = total, atLeast, length, laterYears = [], isTotalStated, buttonsFor } = props;
  const span = laterYears.length > 0 ? " in the first year" : length ? ` over ${length}` : "";
  return (
    <ul class="lines" aria-label="Line by line">
      {lines.map((line, index) => {
        const note = noteOn(currency, line);
        return (
          <li key={index} class={line.isCounted ? undefined : "soft"}>
            <div class="line-name">
              {line.name} {line.isUnsure && <span class="line-change">unsure</span>}{" "}
              {line.change && <span class="line-change">{line.change}</span>} {note && <small>{note}</small>}
            </div>
            <span class="line-sum">{shownSum(currency, line)}</span>
            {line.source && <q>{line.source.words}</q>}
            {buttonsFor && <div class="line-buttons">{buttonsFor(line)}</div>}
          </li>
        );
      })}
      <li class="total">
        <div class="line-name">
          Total{span} {isTotalStated && total !== null && <small>as they state it</small>}
        </div>
        <span class="line-sum">{shownTotal(currency, total, atLeast)}</span>
      </li>
      {allIn !== null && allIn !== total && (
        <SumRow name="With the fees in your mandate" sum={formatMoney(currency, allIn)} />
      )}
      {laterYears.map((sum, index) => (
        <SumRow key={index} name={`Year ${index + 2}`} sum={formatMoney(currency, sum)} />
      ))}
    </ul>
  );
}

function SumRow({ name, sum }: { readonly name: string; readonly sum: string }): VNode {
  return (
    <li class="further">
      <div class="line-name">{name}</div>
      <span class="line-sum">{sum}</span>
    </li>
  );
}
