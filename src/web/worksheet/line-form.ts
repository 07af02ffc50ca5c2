import { isPeriod, type LineKind, monthsIn, type QuoteLine, targetsOf } from "../../deal/quote/quote.ts";
import { readWrittenAmount } from "../../deal/written-amount.ts";
import type { LineEdit } from "../../record/reading.ts";

/** A line, as the fields of its form hold it. */
export interface LineForm {
  readonly label: string;
  readonly kind: LineKind;
  readonly isPercent: boolean;
  readonly size: string;
  /** The ids of the lines that a percentage is taken of. */
  readonly of: readonly string[];
  /** A period, or empty for once. */
  readonly every: string;
  readonly perUnit: boolean;
  readonly times: string;
  readonly months: string;
  readonly freeMonths: string;
  /** In percent. */
  readonly vests: string;
}

export type LineProblems = Partial<Record<keyof LineForm, string>>;

const COUNTS = ["times", "months", "freeMonths", "vests"] as const;

/** Three decimals could be read back as a thousands group, so a fourth is added. */
const typed = (count: number | undefined): string =>
  count === undefined ? "" : String(Number(count.toFixed(6))).replace(/\.\d{3}$/, "$&0");

export function formOfLine(line: QuoteLine): LineForm {
  const { label, kind, amount, percent, every = "", perUnit = false, times, lasts, free, vests } = line;
  const size = percent ?? amount;
  return {
    label,
    kind,
    isPercent: percent !== undefined,
    size: typed(size && Math.abs(size)),
    of: targetsOf(line),
    every,
    perUnit,
    times: typed(times),
    months: typed(lasts && monthsIn(lasts)),
    freeMonths: typed(free && monthsIn(free)),
    vests: typed(vests && 100 * vests),
  };
}

/** A count above 0, or what is wrong with it. */
export function readCount(text: string): { readonly value: number } | { readonly problem: string } {
  const read = readWrittenAmount(text, { unit: "" });
  return "value" in read && read.value <= 0 ? { problem: "Give a number above 0." } : read;
}

/** The edit that the form asks for. For a line that is already there, it names only the fields that were changed. */
export function editOfForm(
  form: LineForm,
  line: QuoteLine | undefined,
  currency: string | undefined,
): { readonly edit: LineEdit } | { readonly problems: LineProblems } {
  const before = line && formOfLine(line);
  const isChanged = (field: keyof LineForm): boolean => !before || String(form[field]) !== String(before[field]);
  const problems: LineProblems = {};
  const edit: { -readonly [Field in keyof LineEdit]: LineEdit[Field] } = line ? { id: line.id } : {};

  if (form.label.trim() === "") problems.label = "Give the line a name.";
  if (isChanged("label")) edit.label = form.label.trim();
  if (isChanged("kind")) edit.kind = form.kind;
  // A difference is signed, so its size is given again when it becomes a fee or a credit.
  if (isChanged("size") || isChanged("isPercent") || line?.kind === "difference") {
    const read = readWrittenAmount(form.size, form.isPercent ? { unit: "%" } : { currency });
    if ("problem" in read) problems.size = form.size.trim() === "" ? "Give its amount." : read.problem;
    else if (read.value < 0)
      problems.size = "An amount cannot be negative. To take it off, choose a discount or a credit.";
    else edit[form.isPercent ? "percent" : "amount"] = read.value;
  }
  if (form.isPercent && form.of.length === 0) problems.of = "Choose what it is a percentage of.";
  if (form.isPercent && (isChanged("of") || isChanged("isPercent"))) edit.of = form.of;
  if (!form.isPercent && isChanged("every")) edit.every = isPeriod(form.every) ? form.every : null;
  if (!form.isPercent && isChanged("perUnit")) edit.perUnit = form.perUnit;
  for (const field of COUNTS.filter(isChanged)) {
    const read = form[field].trim() === "" ? undefined : readCount(form[field]);
    if (read && "problem" in read) problems[field] = read.problem;
    else if (field === "vests" && read && read.value > 100) problems.vests = "No more than 100% can vest.";
    else edit[field] = read ? read.value / (field === "vests" ? 100 : 1) : null;
  }
  return Object.keys(problems).length > 0 ? { problems } : { edit };
}
