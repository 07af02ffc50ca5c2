import type { Span } from "../../record/reading.ts";

/** A quantity as it was written. Telephone numbers, dates, times and codes are not amounts. */
export interface Amount extends Span {
  /** `measure` has a known unit; `bare` has no mark of what it counts. */
  readonly kind: "money" | "percent" | "measure" | "bare";
  readonly value: number;
  /** The other way to read the digits: "1.250" is also 1.25. */
  readonly alternative: number | undefined;
  /** The top of a range, whose bottom is `value`. */
  readonly high: number | undefined;
  /** An ISO code, or a sign such as "$" that several currencies share. */
  readonly currency: string | undefined;
  /** A measure's unit in the singular, or the word that a bare number seems to count. */
  readonly unit: string | undefined;
  /** What a price is charged for, in the singular: `["seat", "month"]`. */
  readonly per: readonly string[];
  /** Written with "k", "million" or the like. */
  readonly scaled: boolean;
  readonly inWords: boolean;
  /** A measure that is added to another: "10 more days". */
  readonly isFurther: boolean;
  /** Its tokens are `from` up to, but not including, `to`. */
  readonly from: number;
  readonly to: number;
}

export type AmountDraft = { -readonly [Field in keyof Amount]: Amount[Field] };
