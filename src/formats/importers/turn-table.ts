// A table with one turn a row, from CSV, a workbook, or JSON records with the same field names.
import { isRecord } from "../../base/is-record.ts";
import { listOf } from "../../base/words.ts";
import { type Act, isByUser, type Turn } from "../../record/turn.ts";
import { flagIn, isMissing, textIn } from "../tables/cells.ts";
import { type Cell, type Column, isBlank, layoutOf } from "../tables/columns.ts";
import { cellAmount, issuesIn, numberStyleOf, objectIn, offersInRows } from "../tables/row-offers.ts";
import { dateOrderOf, inTurnOrder, timeOf } from "../tables/row-order.ts";
import { Row, tableSheetOf } from "../tables/rows.ts";
import { isChat, withChatRoles } from "./chat-roles.ts";
import { excerptOf, type Importer, type Part, PartError } from "./importer.ts";

const WORDS_BY_ACT: Readonly<Record<Act, string>> = {
  offer: "counter counteroffer propose proposal bid offered",
  accept: "accepted acceptance agree agreed",
  reject: "rejected rejection refuse",
  withdraw: "withdrawn",
  quit: "walkaway leave",
  say: "message chat inform ask question greet",
  approve: "approved",
  decline: "declined",
};

const ACTS = new Map(
  Object.entries(WORDS_BY_ACT).flatMap(([act, words]) => [act, ...words.split(" ")].map((word) => [word, act as Act])),
);

const TURN_COLUMNS = ["speaker", "text", "price", "offer", "act"] as const;

export const turnTable: Importer = {
  name: "table",
  recognises: (record) => rowOf({ line: 0, value: record }) !== undefined,
  groupOf: (record) => textIn(rowOf({ line: 0, value: record })?.id).trim(),
  checkSingles(parts) {
    const rows = parts.flatMap((part) => rowOf(part) ?? []);
    const [first] = rows;
    if (!first?.sheet.hasPlainId || first.sheet.columns.has("details")) return;
    if (rows.every((row) => row.cell("speaker") === first.cell("speaker"))) return;
    const remedy = 'Head the column that tells negotiations apart "negotiation", or remove "id" if all is one.';
    throw new PartError(first, `every row has its own id, so each would be a negotiation of one turn. ${remedy}`);
  },
  read(parts, source) {
    const rows = parts.flatMap((part) => rowOf(part) ?? []);
    for (const row of rows) if (row.fault) throw new PartError(row, row.fault);
    const style = numberStyleOf(rows);
    const dateOrder = dateOrderOf(rows);
    const ordered = inTurnOrder(rows.filter(holdsATurn), dateOrder);
    const offers = offersInRows(ordered, style);
    const turns = ordered.map((row, index) => turnOf(row, offers[index], timeOf(row, dateOrder)));

    const firstWith = (column: Column): Row | undefined => rows.find((row) => !isMissing(row.cell(column)));
    const [described, listed] = [firstWith("details"), firstWith("listPrice")];
    const details = described && objectIn(described, described.cell("details"));
    const context = {
      title: textIn(firstWith("title")?.cell("title")).trim() || undefined,
      currency: style.currency,
      listPrice: listed && cellAmount(listed, listed.cell("listPrice"), style),
      issues: rows.some(({ sheet }) => sheet.terms.size > 0) ? issuesIn(offers) : undefined,
    };
    const id = textIn(rows[0]?.id).trim() || undefined;
    return [{ id, context, ...details, ...(!details && isChat(turns) ? withChatRoles(turns, source) : { turns }) }];
  },
};

function rowOf({ line, value }: Part): Row | undefined {
  if (value instanceof Row) return value;
  if (!isRecord(value)) return undefined;
  const layout = layoutOf(Object.keys(value));
  const cellOf = (field: unknown): Cell =>
    field && typeof field === "object" ? JSON.stringify(field) : (field as Cell);
  return layout && new Row(tableSheetOf(layout), { line, cells: Object.values(value).map(cellOf) });
}

function holdsATurn(row: Row): boolean {
  return TURN_COLUMNS.some((column) => !isBlank(row.cell(column)));
}

function turnOf(row: Row, offer: object | undefined, time: number | undefined): Turn {
  const speaker = textIn(row.cell("speaker")).trim();
  if (speaker === "") throw new PartError(row, "the row has no speaker.");
  const act = actOf(row);
  const to = textIn(row.cell("to")).trim();
  const written = textIn(row.cell("at"));
  return {
    speaker,
    // A table of e-mails names the other side as the recipient, which does not make a turn private.
    ...(to && (isByUser({ speaker: to }) || isByUser({ speaker })) && { to }),
    text: textIn(row.cell("text")),
    ...(act && { act }),
    ...(offer && { offer: offer as Turn["offer"] }),
    ...(flagOf(row, "tentative") && { tentative: true }),
    ...(flagOf(row, "draft") && { draft: true }),
    // A time that could be read two ways is kept as it was written, and not guessed at.
    ...(time === undefined ? written.trim() && { time: written } : { at: new Date(time).toISOString() }),
    ...objectIn(row, row.cell("turnDetails")),
  };
}

function actOf(row: Row): Act | undefined {
  if (isMissing(row.cell("act"))) return undefined;
  const written = textIn(row.cell("act"));
  const act = ACTS.get(
    written
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s_.-]/g, ""),
  );
  if (act) return act;
  const acts = listOf(Object.keys(WORDS_BY_ACT), "or");
  throw new PartError(row, `${excerptOf(written)} is not an act. Write ${acts}, or give the column another heading.`);
}

function flagOf(row: Row, column: "tentative" | "draft"): boolean {
  const flag = flagIn(row.cell(column));
  if (flag !== undefined) return flag;
  throw new PartError(row, `${column}: ${excerptOf(textIn(row.cell(column)))} is neither yes nor no.`);
}
