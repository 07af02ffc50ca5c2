/** A lone amount, as typed into a mandate, a flag or a form. Amounts inside sentences are the reader's job. */
export type WrittenAmount = { readonly value: number } | { readonly problem: string };

const CURRENCIES_BY_SYMBOL = new Map([
  ["$", "USD CAD AUD NZD SGD HKD MXN BRL CLP COP ARS TWD".split(" ")],
  ["€", ["EUR"]],
  ["£", ["GBP"]],
  ["¥", ["JPY", "CNY"]],
  ["₹", ["INR"]],
]);
const POWERS = new Map(Object.entries({ k: 3, m: 6, million: 6 }));
const AMOUNT = /^(-?)([$€£¥₹]|[a-z]{3})? ?(-?)(\d[\d.,' ’]*|\.\d+) ?(k|million|m)? ?([$€£¥₹]|[a-z]{3})?$/i;
const MAX_LENGTH = 40;

/** The currency that a sign such as "€" or "chf" most often means. */
export function currencyOfSign(sign: string): string {
  return CURRENCIES_BY_SYMBOL.get(sign)?.[0] ?? sign.toUpperCase();
}

export function signIn(text: string): string | undefined {
  const match = text.length <= MAX_LENGTH ? AMOUNT.exec(text.trim().replace(/\s/g, " ")) : null;
  return match?.[2] ?? match?.[6];
}

/** Reads "23,500", "$23.5k" or "23.500,00 €". With a `unit`, it reads "14 days" and takes no currency. */
export function readWrittenAmount(
  written: string,
  { currency, unit }: { readonly currency?: string; readonly unit?: string } = {},
): WrittenAmount {
  const text = withoutUnit(written.trim().replace(/\s/g, " "), unit);
  const match = text.length <= MAX_LENGTH ? AMOUNT.exec(text) : null;
  const [, minus, before, laterMinus, digits = "", suffix = "", after] = match ?? [];
  const sign = before ?? after;
  const plain = match && !(sign && unit !== undefined) ? plainDigits(digits.trim()) : null;
  if (plain === null) {
    return { problem: `"${written}" is not a number${unit ? ` of ${unit}` : ""}. Write digits, such as 1250.` };
  }
  if (sign && currency && currencyOfSign(sign) !== currency && !CURRENCIES_BY_SYMBOL.get(sign)?.includes(currency)) {
    return { problem: `"${written}" is not in ${currency}. Nothing is converted: write the amount in ${currency}.` };
  }
  // Three places after a lone point are a thousands group in much of Europe. Rates such as 4.125% are left alone.
  if (suffix === "" && /^[1-9]\d{0,2}\.\d{3}$/.test(digits.trim()) && (unit === undefined || plain.endsWith("00"))) {
    return { problem: `"${written}" could mean two things. Write ${plain.replace(".", "")} or ${plain}0.` };
  }
  return { value: Number(`${minus || laterMinus}${plain}e${POWERS.get(suffix.toLowerCase()) ?? 0}`) };
}

function withoutUnit(text: string, unit: string | undefined): string {
  const spellings = unit ? [unit, unit.replace(/s$/, "")] : [];
  const found = spellings.find((spelling) => text.toLowerCase().endsWith(spelling.toLowerCase()));
  return found ? text.slice(0, -found.length).trim() : text;
}

/** The digits with no grouping and a point for decimals, or null if the separators make no sense. */
function plainDigits(digits: string): string | null {
  if (/^\d*\.?\d+$/.test(digits)) return digits;
  const grouped = /^([1-9]\d{0,2}([,.' ’])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?$/.exec(digits);
  if (grouped) return `${grouped[1]?.replace(/\D/g, "")}${grouped[3] ? `.${grouped[3]}` : ""}`;
  return /^\d+,\d+$/.test(digits) ? digits.replace(",", ".") : null;
}
