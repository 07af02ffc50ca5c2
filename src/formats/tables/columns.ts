import { currencyOfSign } from "../../deal/written-amount.ts";

/** The columns of a table of turns, each with the headings that mean it, the best first. */
const HEADINGS = {
  id: `negotiationid conversationid dialogueid dialogid transcriptid sessionid chatid threadid dealid gameid convid
    ticketid caseid opportunityid quoteid rfqid ticketnumber casenumber threadts
    negotiation conversation dialogue dialog session chat thread game ticket case opportunity opportunityname dealname id`,
  order: "turn turnindex turnnumber turnno turnid sequence seq order step",
  speaker: `speaker role party side sender from author who speakerid speakername sendername authorname fromname
    participant actor agent username user userid createdby name by`,
  to: "to recipient",
  act: "act action move",
  text: "text message utterance content body messagetext messagebody msg said transcript comment",
  price: "price offerprice priceoffered offeredprice amount offeramount bid",
  offer: "offer",
  tentative: "tentative",
  draft: "draft",
  at: "at timestamp datetime sentat createdat createddate datesent sentdate ts date time sent created",
  /** The time of day, where the date has a column of its own. */
  clock: "time",
  currency: "currency",
  listPrice: "listprice askingprice listingprice listedprice",
  title: "title item subject",
  turnDetails: "turndetails",
  details: "details",
} as const;

export type Column = keyof typeof HEADINGS;

export type Cell = string | number | boolean | Date | null;

export interface Layout {
  readonly headings: readonly string[];
  readonly columns: ReadonlyMap<Column, number>;
  /** The terms of the columns that are headed `offer.TERM`, by place. */
  readonly terms: ReadonlyMap<number, string>;
  /** What a heading such as "Price (EUR)" names. */
  readonly currency: string | undefined;
  /** Whether the id is headed plain "id", which in most exports numbers the rows. */
  readonly hasPlainId: boolean;
  /** Why no row under these headings can be read. */
  readonly fault: string | undefined;
}

const MAX_HEADING_LENGTH = 200;
const NAMES = new Map(Object.entries(HEADINGS).map(([column, names]) => [column as Column, names.split(/\s+/)]));
const MONEY_COLUMNS = ["price", "offer", "listPrice"] as const;
const UNIT = /\((.*)\)|\[(.*)\]|[\s_](?:in )?(usd|eur|gbp|cad|aud|chf|jpy|inr|\p{Sc})$/iu;
const CURRENCY = /\p{Sc}|\b(?!NET|VAT|TAX)[A-Z]{3}\b|^(usd|eur|gbp|cad|aud|chf|jpy|inr)$/u;
const SCALE = /cents?\b|pence|thousand|million|000|\b[km]\b|\bk[A-Z]{3}\b/i;

/** Where each column is, if these are the headings of a table of turns. "Offer Price (EUR)" is `offerprice`. */
export function layoutOf(cells: readonly unknown[]): Layout | undefined {
  const headings = cells.map((cell) =>
    typeof cell === "string" && cell.length < MAX_HEADING_LENGTH ? cell.trim() : "",
  );
  const terms = new Map<number, string>();
  const keys = headings.map((heading, index) => {
    const term = /^offer[.:] ?(.+)$/i.exec(heading)?.[1];
    if (term === undefined) return keyOf(heading);
    terms.set(index, term);
    return "";
  });
  const columns = new Map<Column, number>();
  for (const [column, names] of NAMES) {
    const name = names.find((each) => keys.includes(each));
    if (name !== undefined) columns.set(column, keys.indexOf(name));
  }
  const saysSomething = columns.has("text") || columns.has("price") || columns.has("offer") || terms.size > 0;
  if (!columns.has("speaker") || !saysSomething) return undefined;
  // With no words and no moves, names beside prices are a price list.
  const isList = keys[columns.get("speaker") ?? -1] === "name" && !columns.has("text") && !columns.has("act");
  if (isList) return undefined;
  if (keys[columns.get("at") ?? -1] !== "date") columns.delete("clock");

  const moneyHeadings = MONEY_COLUMNS.flatMap((column) => headings[columns.get(column) ?? -1] ?? []);
  const sign = moneyHeadings.map((heading) => CURRENCY.exec(unitOf(heading))?.[0]).find(Boolean);
  const scaled = moneyHeadings.find((heading) => SCALE.test(unitOf(heading)));
  return {
    headings,
    columns,
    terms,
    currency: sign && currencyOfSign(sign),
    hasPlainId: keys[columns.get("id") ?? -1] === "id",
    fault: scaled && `the column "${scaled}" is not in whole units. Write its amounts in full, such as 1250.50.`,
  };
}

/** Of a JSON record's fields, the one that surely names its negotiation. */
export function negotiationFieldIn(fields: readonly string[]): string | undefined {
  const keys = fields.map(keyOf);
  const name = NAMES.get("id")?.find((each) => each !== "id" && keys.includes(each));
  return name === undefined ? undefined : fields[keys.indexOf(name)];
}

function keyOf(heading: string): string {
  return heading
    .slice(0, MAX_HEADING_LENGTH)
    .replace(UNIT, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");
}

function unitOf(heading: string): string {
  return UNIT.exec(heading)?.slice(1).join("") ?? "";
}

export function isBlank(cell: Cell | undefined): cell is null | undefined | "" {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}
