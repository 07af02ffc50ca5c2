import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Correction } from "../../record/reading.ts";
import { Dialog } from "../parts/dialog.tsx";
import { AmountField } from "../parts/fields.tsx";
import { readCount } from "./line-form.ts";

type Counts<T> = { readonly months?: T; readonly quantity?: T };

interface Props {
  /** The length as it stands, in words. */
  readonly length: string | null;
  readonly onSave: (correction: Correction) => Promise<void>;
  readonly onClose: () => void;
}

export function CountsDialog({ length, onSave, onClose }: Props): VNode {
  const [texts, setTexts] = useState<Counts<string>>({});
  const [problems, setProblems] = useState<Counts<string>>({});
  const field = (name: "months" | "quantity") => ({
    value: texts[name] ?? "",
    problem: problems[name],
    onChange: (text: string) => setTexts((earlier) => ({ ...earlier, [name]: text })),
  });

  async function save(): Promise<boolean> {
    const given = Object.entries(texts).flatMap(([name, text]) =>
      text.trim() ? [{ name, read: readCount(text) }] : [],
    );
    const found = given.flatMap(({ name, read }) => ("problem" in read ? [[name, read.problem]] : []));
    setProblems(given.length === 0 ? { months: "Fill in the length or the quantity." } : Object.fromEntries(found));
    if (given.length === 0 || found.length > 0) return false;
    await onSave(Object.fromEntries(given.flatMap(({ name, read }) => ("value" in read ? [[name, read.value]] : []))));
    return true;
  }
  return (
    <Dialog title="Set the length or quantity" confirm="Save" onConfirm={save} onClose={onClose}>
      <p class="soft">What you leave empty stays as it is.</p>
      <div class="pair">
        <AmountField label="Length" unit="months" hint={length && `Now ${length}.`} {...field("months")} />
        <AmountField label="Quantity" {...field("quantity")} />
      </div>
    </Dialog>
  );
}
