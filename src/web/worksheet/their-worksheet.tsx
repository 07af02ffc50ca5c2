import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { priceBasisOf } from "../../deal/quote/basis.ts";
import { PRICE_LINE } from "../../deal/quote/quote.ts";
import { readWrittenAmount } from "../../deal/written-amount.ts";
import type { PricedOffer } from "../../desk/status.ts";
import type { WorksheetLine } from "../../desk/worksheet.ts";
import type { Correction, SetAside } from "../../record/reading.ts";
import { api } from "../api/api.ts";
import { useAction } from "../hooks/use-action.ts";
import type { PartProps } from "../negotiation/use-steps.ts";
import { Button } from "../parts/button.tsx";
import { SelectField } from "../parts/fields.tsx";
import { ProblemNotice } from "../parts/notice.tsx";
import { CountsDialog } from "./counts-dialog.tsx";
import { LineDialog } from "./line-dialog.tsx";
import { Lines } from "./lines.tsx";
import { Remarks } from "./remarks.tsx";
import { TheirOptions } from "./their-options.tsx";
import { isItemised } from "./words.ts";

interface Props extends PartProps {
  readonly offer: PricedOffer;
  /** Opens the form for the mandate's terms. */
  readonly onCorrectTerms: () => void;
}

/** Their offer line by line, with the means to put any line right. */
export function TheirWorksheet({ overview, apply, offer, onCorrectTerms }: Props): VNode {
  const { status, transcript } = overview;
  const basis = priceBasisOf(transcript.context);
  const [chosen, choose] = useState(0);
  const [editing, setEditing] = useState<{ readonly line?: WorksheetLine; readonly amount?: number } | "counts">();
  const action = useAction();
  const sheet = offer.options[chosen] ?? offer;
  const option = offer.options.length > 1 ? Math.max(0, offer.options.indexOf(sheet)) + 1 : undefined;
  const close = (): void => setEditing(undefined);
  const correct = (correction: Correction): Promise<void> =>
    apply(api.correct(status.id, { ...correction, option }), "theirs");

  const dropButton = (id: string, name: string): VNode => (
    <Button look="plain" label={`Drop ${name}`} onClick={() => action.run(() => correct({ waive: [id] }))}>
      Drop
    </Button>
  );
  function buttonsFor(line: WorksheetLine): VNode {
    // Such a line only shows the value of one of the mandate's terms, and is not in their quote.
    const isTerm = line.id === line.term && !line.source;
    return (
      <>
        <Button
          look="plain"
          label={`Change ${line.name}`}
          onClick={isTerm ? onCorrectTerms : () => setEditing({ line })}
        >
          Change
        </Button>
        {line.id !== PRICE_LINE && !isTerm && dropButton(line.id, line.name)}
      </>
    );
  }
  function countButton({ words }: SetAside): VNode {
    const read = readWrittenAmount(words, { currency: basis.currency });
    return (
      <Button
        look="plain"
        label={`Count it: ${words}`}
        onClick={() => setEditing("value" in read ? { amount: read.value } : {})}
      >
        Count it
      </Button>
    );
  }
  return (
    <div class="worksheet stack">
      {option !== undefined && (
        <>
          <TheirOptions overview={overview} apply={apply} offer={offer} />
          <SelectField
            label="Check the lines of"
            value={String(option - 1)}
            options={offer.options.map((_, index) => [String(index), `Option ${index + 1}`] as const)}
            onChange={(index) => choose(Number(index))}
          />
        </>
      )}
      {(isItemised(sheet.lines) || option !== undefined) && (
        <Lines {...sheet} currency={basis.currency} buttonsFor={buttonsFor} />
      )}
      <Remarks {...sheet} clauseButton={({ id, label }) => dropButton(id, label)} setAsideButton={countButton} />
      {basis.term !== undefined && (
        <div class="other-moves">
          <Button look="plain" onClick={() => setEditing({})}>
            Add a line
          </Button>
          <Button look="plain" onClick={() => setEditing("counts")}>
            Set the length or quantity
          </Button>
        </div>
      )}
      <ProblemNotice text={action.problem} />
      {editing === "counts" && <CountsDialog length={sheet.length} onSave={correct} onClose={close} />}
      {typeof editing === "object" && (
        <LineDialog
          {...editing}
          lines={sheet.lines}
          basis={basis}
          onSave={(edit) => correct({ lines: [edit] })}
          onClose={close}
        />
      )}
    </div>
  );
}
