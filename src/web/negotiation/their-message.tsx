import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalise } from "../../base/words.ts";
import { formatTerms, formatValue, labelOf } from "../../deal/context.ts";
import type { Understanding } from "../../desk/status.ts";
import type { PublicAct } from "../../record/turn.ts";
import { Button } from "../parts/button.tsx";
import { TitledSection } from "../parts/section.tsx";
import { shownTime } from "../parts/words.ts";
import { Questions } from "../worksheet/questions.tsx";
import { TheirGuess } from "../worksheet/their-guess.tsx";
import { TheirWorksheet } from "../worksheet/their-worksheet.tsx";
import { CorrectionDialog } from "./correction-dialog.tsx";
import { piecesOf } from "./highlights.ts";
import type { PartProps } from "./use-steps.ts";

const READ_AS: Readonly<Record<PublicAct, string>> = {
  offer: "an offer",
  accept: "a yes to your offer",
  reject: "a no to your offer",
  withdraw: "taking their offer back",
  quit: "walking away",
  say: "making no offer",
};

export function TheirMessage({ overview, apply }: PartProps): VNode | null {
  const [isCorrecting, setCorrecting] = useState(false);
  const { status, transcript } = overview;
  const { understood, read, theirs } = status;
  const isOver = status.status === "agreed" || status.status === "ended";
  // Once it is over, only a misread "stop" is left to put right.
  if (!understood || (isOver && understood.act !== "quit")) return null;
  const { context } = transcript;
  const { guess } = understood;
  const editing = { overview, apply, onCorrectTerms: () => setCorrecting(true) };
  const isUnsure = understood.act === "say" && understood.questions.length > 0;
  return (
    <TitledSection name="theirs" title={`${capitalise(status.counterpart)} wrote`}>
      <Quotation understood={understood} />
      <div class="reading">
        <p class="soft">{isUnsure ? "Not taken as an offer yet." : `Read as ${READ_AS[understood.act]}`}</p>
        {Object.entries(read ?? {}).map(([name, value]) => (
          <p key={name} class="chip">
            {labelOf(name)} <b>{formatValue(context, name, value)}</b>
          </p>
        ))}
        <Button look="plain" onClick={() => setCorrecting(true)}>
          Correct this
        </Button>
      </div>
      {Object.keys(understood.carried).length > 0 && (
        <p class="soft">They did not name {formatTerms(context, understood.carried)}: that is carried over.</p>
      )}
      <Questions overview={overview} apply={apply} />
      {understood.change && <p class="change">{understood.change}</p>}
      {!guess && theirs?.state === "standing" && theirs.expiresAt && (
        <p class="soft">Their offer runs until {shownTime(theirs.expiresAt)}.</p>
      )}
      {!isOver && guess && <TheirGuess {...editing} guess={guess} />}
      {!isOver && !guess && theirs && <TheirWorksheet {...editing} offer={theirs} />}
      {isCorrecting && (
        <CorrectionDialog
          overview={overview}
          apply={apply}
          understood={understood}
          onClose={() => setCorrecting(false)}
        />
      )}
    </TitledSection>
  );
}

function Quotation({ understood: { text, spans } }: { readonly understood: Understanding }): VNode | null {
  if (text === "") return null;
  return (
    <blockquote class="words from-them">
      {piecesOf(text, spans).map(({ start, text: piece, term }) =>
        term === undefined ? (
          piece
        ) : (
          <mark key={start} title={`Read as the ${labelOf(term)}`}>
            {piece}
          </mark>
        ),
      )}
    </blockquote>
  );
}
