import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalise } from "../../base/words.ts";
import type { PriceBasis } from "../../deal/quote/basis.ts";
import { isAdjustment, type LineKind, PRICE_LINE, RECURRING_PERIODS } from "../../deal/quote/quote.ts";
import type { WorksheetLine } from "../../desk/worksheet.ts";
import type { LineEdit } from "../../record/reading.ts";
import { Dialog } from "../parts/dialog.tsx";
import { AmountField, ChoiceField, SelectField, TextField, Tick } from "../parts/fields.tsx";
import { editOfForm, formOfLine, type LineForm, type LineProblems } from "./line-form.ts";

const KINDS: Readonly<Partial<Record<LineKind, string>>> = {
  fee: "A fee or charge",
  tax: "A tax",
  discount: "A discount on the price",
  credit: "A rebate or credit",
  "trade-in": "A trade-in",
  deposit: "A refundable deposit",
  optional: "An optional extra",
  intro: "An introductory rate",
  increase: "An increase in the price",
  uplift: "A yearly rise",
  payment: "An instalment",
  "lump-sum": "A down or final payment",
  loan: "The amount financed",
  interest: "Yearly interest",
  bonus: "A yearly bonus",
  "sign-on": "A sign-on bonus",
  equity: "Equity",
};

const HOW_OFTEN = [["", "Once"] as const, ...RECURRING_PERIODS.map((period) => [period, `Every ${period}`] as const)];

interface Props {
  /** The line to change. Without it, one is added. */
  readonly line?: WorksheetLine;
  /** What a new line's amount starts as. */
  readonly amount?: number;
  readonly lines: readonly WorksheetLine[];
  readonly basis: PriceBasis;
  readonly onSave: (edit: LineEdit) => Promise<void>;
  readonly onClose: () => void;
}

export function LineDialog({ line, amount, lines, basis, onSave, onClose }: Props): VNode {
  const [form, setForm] = useState<LineForm>(() => {
    const start = formOfLine(line ?? { id: "", kind: "fee", label: "", amount });
    const isPrice = start.kind === "price";
    return isPrice || start.kind in KINDS ? start : { ...start, kind: (line?.amount ?? 0) < 0 ? "credit" : "fee" };
  });
  const [problems, setProblems] = useState<LineProblems>({});
  const set = (change: Partial<LineForm>): void => setForm((earlier) => ({ ...earlier, ...change }));
  const field = (name: "label" | "size" | "times" | "months" | "freeMonths" | "vests") => ({
    value: form[name],
    problem: problems[name],
    onChange: (text: string) => set({ [name]: text }),
  });
  const isPrice = line?.id === PRICE_LINE;
  const targets = lines.filter(
    (other) => other !== line && !isAdjustment(other) && (other.isCounted || other.id === PRICE_LINE),
  );

  async function save(): Promise<boolean> {
    const read = editOfForm(form, line, basis.currency);
    // The desk would take a new line with a known name as a change to that line.
    const isTaken = !line && lines.some(({ label }) => label.toLowerCase() === form.label.trim().toLowerCase());
    setProblems({
      ...("problems" in read && read.problems),
      ...(isTaken && { label: "A line already has this name." }),
    });
    if ("problems" in read || isTaken) return false;
    await onSave(read.edit);
    return true;
  }
  return (
    <Dialog
      title={line ? `Change: ${line.name}` : "Add a line"}
      confirm="Save the line"
      onConfirm={save}
      onClose={onClose}
    >
      {!isPrice && (
        <>
          <div class="pair">
            <TextField label="Name" {...field("label")} />
            <SelectField
              label="What it is"
              value={form.kind}
              options={Object.entries(KINDS)}
              onChange={(kind) => set({ kind: kind as LineKind })}
            />
          </div>
          <ChoiceField
            label="Given as"
            value={form.isPercent ? "percent" : "money"}
            options={[
              ["money", "Money"],
              ["percent", "A percentage"],
            ]}
            onChange={(as) => set({ isPercent: as === "percent" })}
          />
        </>
      )}
      <div class="pair">
        <AmountField label="Amount" unit={form.isPercent ? "%" : basis.currency} {...field("size")} />
        {!form.isPercent && (
          <SelectField label="How often" value={form.every} options={HOW_OFTEN} onChange={(every) => set({ every })} />
        )}
        {form.kind === "equity" && <AmountField label="Vests in the first year" unit="%" {...field("vests")} />}
      </div>
      {form.isPercent ? (
        <fieldset>
          <legend>Taken of</legend>
          {targets.map(({ id, name }) => (
            <Tick
              key={id}
              label={name}
              isOn={form.of.includes(id)}
              onChange={(isOn) => set({ of: isOn ? [...form.of, id] : form.of.filter((other) => other !== id) })}
            />
          ))}
          {problems.of && <p class="field-problem">{problems.of}</p>}
        </fieldset>
      ) : (
        <Tick
          label={capitalise(`for each ${basis.unit ?? "unit"}`)}
          isOn={form.perUnit}
          onChange={(perUnit) => set({ perUnit })}
        />
      )}
      <details class="fold" open={[form.times, form.months, form.freeMonths].some(Boolean) || undefined}>
        <summary>Its own count or length</summary>
        <div class="pair">
          <AmountField label="How many of it" isOptional {...field("times")} />
          <AmountField label="Runs for" unit="months" isOptional {...field("months")} />
          <AmountField label="Free for" unit="months" isOptional {...field("freeMonths")} />
        </div>
      </details>
    </Dialog>
  );
}
