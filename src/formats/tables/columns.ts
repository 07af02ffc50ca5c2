/** The columns of a table of turns, each with the headings that mean it, the best first. */
const HEADINGS = {
  id: "negotiationid conversationid dialogueid dialogid transcriptid sessionid chatid threadid dealid gameid convid negotiation conversation dialogue dialog session chat thread game id",
  order: "turn turnindex turnnumber turnno turnid sequence seq order step",
  speaker: "speaker role party side sender from author who speakerid speakername participant actor agent name by",
  to: "to recipient",
  act: "act action move",
  text: "text message utterance content body messagetext msg said transcript",
  price: "price offerprice priceoffered offeredprice amount offeramount bid",
  offer: "offer",
  tentative: "tentative",
  draft: "draft",
  at: "at timestamp datetime sentat createdat date time sent",
  currency: "currency",
  listPrice: "listprice askingprice listingprice listedprice",
  title: "title item subject",
  turnDetails: "turndetails",
  details: "details",
} as const;

export type Column = keyof typeof HEADINGS;

export type Cell = string | number | boolean | Date | null;

/** A row by our column names. */
export type Row = Partial<Record<Column, Cell>> & {
  /** The values of the columns that are headed `offer.TERM`. */
  readonly terms: readonly (readonly [term: string, value: Cell])[];
  /** Whether the file's separator says that it comes from where the decimal mark is a comma. */
  readonly hasSemicolons?: boolean;
};

export interface Layout {
  readonly columns: readonly (readonly [Column, number])[];
  readonly terms: readonly (readonly [string, number])[];
  readonly headings: readonly string[];
}

const COLUMNS = Object.entries(HEADINGS).map(([column, names]) => [column as Column, names.split(" ")] as const);

/** Where each column is, if these are the headings of a table of turns. "Offer Price (EUR)" is `offerprice`. */
export function layoutOf(cells: readonly unknown[]): Layout | undefined {
  const headings = cells.map((cell) => (typeof cell === "string" && cell.length < 200 ? cell.trim() : ""));
  const keys = headings.map((heading) => heading.toLowerCase().replace(/\(.*\)|[^a-z0-9]/g, ""));
  const terms = headings.flatMap((heading, index) => {
    const term = /^offer[.:] ?(.+)$/i.exec(heading)?.[1];
    return term === undefined ? [] : [[term, index] as const];
  });
  for (const [, index] of terms) keys[index] = "";
  const columns = COLUMNS.flatMap(([column, names]) => {
    const name = names.find((each) => keys.includes(each));
    return name === undefined ? [] : [[column, keys.indexOf(name)] as const];
  });
  const has = (wanted: Column): boolean => columns.some(([column]) => column === wanted);
  const saysSomething = has("text") || has("price") || has("offer") || terms.length > 0;
  return has("speaker") && saysSomething ? { columns, terms, headings } : undefined;
}

export function rowOf({ columns, terms }: Layout, cells: readonly Cell[]): Row {
  const row: Row = { terms: terms.map(([term, index]) => [term, cells[index] ?? null]) };
  for (const [column, index] of columns) row[column] = cells[index];
  return row;
}

export function isBlank(cell: Cell | undefined): cell is null | undefined | "" {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}
