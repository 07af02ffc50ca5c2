import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { QuoteClause } from "../../deal/quote/quote.ts";
import type { Correction } from "../../record/reading.ts";
import { Dialog } from "../parts/dialog.tsx";
import { TextField } from "../parts/fields.tsx";

interface Props {
  /** The clause to reword. Without it, one is added. */
  readonly clause?: QuoteClause;
  readonly onSave: (correction: Correction) => Promise<void>;
  readonly onClose: () => void;
}

export function ClauseDialog({ clause, onSave, onClose }: Props): VNode {
  const [text, setText] = useState(clause?.label ?? "");
  const [problem, setProblem] = useState<string>();

  async function save(): Promise<boolean> {
    const label = text.replace(/\s+/g, " ").trim();
    setProblem(label === "" ? "Say what the condition is." : undefined);
    if (label === "") return false;
    await onSave({ clauses: [{ id: clause?.id, label }] });
    return true;
  }
  return (
    <Dialog
      title={clause ? "Reword the clause" : "Add a clause"}
      confirm="Save the clause"
      onConfirm={save}
      onClose={onClose}
    >
      <TextField
        label="Their condition"
        hint="One with no price, such as a clawback. It goes on the card and the receipt."
        value={text}
        problem={problem}
        onChange={setText}
      />
    </Dialog>
  );
}
