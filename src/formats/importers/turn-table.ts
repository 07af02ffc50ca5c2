// A table with one turn a row, from CSV, a workbook, or JSON records with the same field names.
import type { Value } from "../../deal/terms.ts";
import { currencyOfSign, signIn } from "../../deal/written-amount.ts";
import { flagIn, isMissing, markProvedBy, type NumberStyle, numberIn, textIn, timeIn } from "../tables/cells.ts";
import { type Cell, isBlank, layoutOf, type Row, rowOf } from "../tables/columns.ts";
import { TableRow } from "../tables/rows.ts";
import { hasFields, type Importer, PartError } from "./importer.ts";

type Placed = Row & { readonly line: number };

const MAX_CELL_NESTING = 16;

const ACTS = new Map(
  Object.entries({
    offer: "counter counteroffer propose proposal bid offered",
    accept: "accepted acceptance agree agreed",
    reject: "rejected rejection refuse",
    withdraw: "withdrawn",
    quit: "walkaway leave",
    say: "message chat inform ask question greet",
  }).flatMap(([act, words]) => words.split(" ").map((word) => [word, act] as const)),
);

export const turnTable: Importer = {
  name: "table",
  recognises: (record) => tableRowOf(record) !== undefined,
  groupOf: (record) => textIn(tableRowOf(record)?.row.id).trim(),
  read(parts) {
    const rows = parts.map((part): Placed => {
      const { row = { terms: [] }, fault } = tableRowOf(part.value) ?? {};
      if (fault) throw new PartError(part, fault);
      return Object.assign(row, { line: part.line });
    });
    const style = styleOf(rows);
    const firstWith = (column: keyof Row): Placed | undefined => rows.find((row) => !isMissing(row[column] as Cell));
    const [described, listed] = [firstWith("details"), firstWith("listPrice")];
    const details = described && objectIn(described, described.details);
    const turns = inOrder(rows.filter(holdsATurn)).map((row) => turnOf(row, style));
    const context = {
      title: textIn(firstWith("title")?.title).trim() || undefined,
      currency: style.currency,
      listPrice: listed && numberOf(listed, listed.listPrice ?? null, style),
      issues: issuesOf(rows, style),
    };
    return [{ id: textIn(rows[0]?.id).trim() || undefined, context, ...details, turns }];
  },
};

function tableRowOf(record: unknown): TableRow | undefined {
  if (record instanceof TableRow) return record;
  const layout = hasFields(record) ? layoutOf(Object.keys(record)) : undefined;
  if (!layout) return undefined;
  const values = Object.values(record ?? {});
  const isNested = (value: unknown, depth: number): boolean =>
    hasFields(value) && (depth === 0 || Object.values(value).some((inner) => isNested(inner, depth - 1)));
  const cells = values.map((value) =>
    isNested(value, MAX_CELL_NESTING) ? null : hasFields(value) ? JSON.stringify(value) : (value as Cell),
  );
  const fault = isNested(record, MAX_CELL_NESTING + 1)
    ? `a field is nested more than ${MAX_CELL_NESTING} deep.`
    : undefined;
  return new TableRow(rowOf(layout, cells), fault);
}

function holdsATurn({ speaker, text, price, offer, act }: Row): boolean {
  return ![speaker, text, price, offer, act].every(isBlank);
}

/** By the turn column, or else by time, where every row has one. Exports often list the newest first. */
function inOrder(rows: readonly Placed[]): readonly Placed[] {
  const byNumber = rows.map(({ order }) => (isBlank(order) ? Number.NaN : Number(order)));
  const ranks = byNumber.some(Number.isNaN) ? rows.map(({ at }) => Date.parse(timeIn(at) ?? "")) : byNumber;
  if (ranks.some(Number.isNaN)) return rows;
  const ranked = rows.map((row, index) => ({ row, rank: ranks[index] ?? 0 }));
  if ((ranks[0] ?? 0) > (ranks.at(-1) ?? 0)) ranked.reverse();
  return ranked.sort((a, b) => a.rank - b.rank).map(({ row }) => row);
}

function turnOf(row: Placed, style: NumberStyle): object {
  const speaker = textIn(row.speaker).trim();
  if (speaker === "") throw new PartError(row, "the row has no speaker.");
  const act = isMissing(row.act)
    ? undefined
    : textIn(row.act)
        .toLowerCase()
        .replace(/[\s_-]/g, "");
  const to = textIn(row.to).trim();
  const at = timeIn(row.at);
  const offer = offerOf(row, style);
  return {
    speaker,
    // A table of e-mails names the other side as the recipient, which does not make a turn private.
    ...(to && (to.endsWith(".user") || speaker.endsWith(".user")) && { to }),
    text: textIn(row.text),
    ...(act && { act: ACTS.get(act) ?? act }),
    ...(offer && { offer }),
    ...(flagOf(row, "tentative") && { tentative: true }),
    ...(flagOf(row, "draft") && { draft: true }),
    // A time that could be read two ways is kept as it was written, and not guessed at.
    ...(at ? { at } : !isBlank(row.at) && { time: textIn(row.at) }),
    ...(!isBlank(row.turnDetails) && objectIn(row, row.turnDetails)),
  };
}

function flagOf(row: Placed, column: "tentative" | "draft"): boolean {
  const flag = flagIn(row[column]);
  if (flag === undefined) throw new PartError(row, `${column}: "${textIn(row[column])}" is neither yes nor no.`);
  return flag;
}

function offerOf(row: Placed, style: NumberStyle): object | null {
  if (textIn(row.offer).trimStart().startsWith("{")) return objectIn(row, row.offer);
  const price = [row.price, row.offer].find((cell) => !isMissing(cell));
  const terms = row.terms.filter(([, cell]) => !isMissing(cell) || /^none$/i.test(textIn(cell)));
  const offer = terms.map(([term, cell]): [string, Value] => [term, termValueOf(row, cell, style)]);
  if (price !== undefined) offer.push(["price", numberOf(row, price, style)]);
  return offer.length > 0 ? Object.fromEntries(offer) : null;
}

/** Columns headed `offer.TERM` are the issues: numbers, or else the options that were named. */
function issuesOf(rows: readonly Placed[], style: NumberStyle): object | undefined {
  if (rows.every(({ terms }) => terms.length === 0)) return undefined;
  const options = new Map<string, Set<string>>();
  for (const [term, value] of rows.flatMap((row) => Object.entries(offerOf(row, style) ?? {}))) {
    const named = options.get(term) ?? new Set();
    options.set(term, typeof value === "string" ? named.add(value) : named);
  }
  const issue = (term: string): object => (/price|fee|cost|salary|rent/i.test(term) ? {} : { unit: term });
  return Object.fromEntries(
    [...options].map(([term, named]) => [term, named.size > 0 ? [...named].sort() : issue(term)]),
  );
}

/** How this negotiation's numbers are written. Its currency is the column's, or else the first price's. */
function styleOf(rows: readonly Row[]): NumberStyle {
  const cells = rows.flatMap((row) => [row.price, row.offer, row.listPrice, ...row.terms.map(([, cell]) => cell)]);
  const marks = new Set(cells.flatMap((cell) => markProvedBy(cell) ?? []));
  const signs = [
    ...rows.map(({ currency }) => (isMissing(currency) ? "" : textIn(currency).trim())),
    ...rows.map(({ price }) => signIn(textIn(price))),
  ];
  const sign = signs.find(Boolean);
  return {
    mark: marks.size === 1 ? [...marks][0] : undefined,
    hasSemicolons: rows[0]?.hasSemicolons,
    currency: sign && currencyOfSign(sign),
  };
}

function termValueOf(row: Placed, cell: Cell, style: NumberStyle): Value {
  const text = textIn(cell).trim();
  return /^[\p{Sc}\d\s.,'’-]+$/u.test(text) ? numberOf(row, cell, style) : text;
}

function numberOf(row: Placed, cell: Cell, style: NumberStyle): number {
  const amount = numberIn(cell, style);
  if ("problem" in amount) throw new PartError(row, amount.problem);
  return amount.value;
}

function objectIn(row: Placed, cell: Cell | undefined): object {
  const text = textIn(cell).trim();
  try {
    return text.startsWith("{") ? JSON.parse(text) : {};
  } catch {
    throw new PartError(row, `${JSON.stringify(text.slice(0, 40))} is not valid JSON.`);
  }
}
