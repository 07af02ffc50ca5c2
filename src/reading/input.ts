import { isOptionIssue, issuesOf, labelOf } from "../deal/context.ts";
import { holdsMoney } from "../deal/quote/basis.ts";
import { isUnpriced, LINE_KINDS, PRICE_LINE, RECURRING_PERIODS } from "../deal/quote/quote.ts";
import { own } from "../deal/terms.ts";
import type { Encoder } from "./encoder/encoder.ts";
import { FIGURE_CUES, figureCues } from "./figure-cues.ts";
import type { Page } from "./page.ts";
import { takeApart, type Word } from "./words.ts";

// What the model is shown: a few words on where the negotiation stands, and then the message. A figure is one
// placeholder, with cues from arithmetic added to it, since a small model cannot compare numbers by their digits.

/** The rows of the trained table of cues. A change here needs training again. */
export const CUES = [
  ...[
    "pays",
    "is paid",
    "job",
    "per unit",
    "sealed",
    "has offered",
    "was offered",
    "has packages",
    "handshake",
    "ended",
  ],
  ...["after offer", "after talk", "after own turn", "before", "line", "clause", "term", "option", "money term"],
  ...[
    "unpriced",
    "by percent",
    "line per unit",
    "names line",
    "names term",
    "names option",
    "capital",
    "new line",
    "piece",
  ],
  ...RECURRING_PERIODS,
  ...LINE_KINDS,
  ...FIGURE_CUES,
] as const;

/** Something from before the message that a mark can point at. */
export interface Referent {
  readonly kind: "line" | "clause" | "term";
  /** A line's or clause's id, or a term's name. */
  readonly id: string;
  readonly choice?: string;
  readonly position: number;
  /** The stems of the words that name it, and its amount or unit. */
  readonly stems: readonly string[];
  readonly amount?: number;
}

/** One run of the model. A long message takes several, each with the same opening. */
export interface Window {
  readonly ids: readonly number[];
  readonly cues: readonly (readonly number[])[];
  /** The index of its first word, and the position of each of its words. */
  readonly from: number;
  readonly positions: readonly number[];
}

export interface ModelInput {
  readonly windows: readonly Window[];
  readonly referents: readonly Referent[];
}

const ROWS: ReadonlyMap<string, number> = new Map(CUES.map((name, row) => [name, row]));
const [START, SEPARATOR] = [101, 102];
const MAX_PIECES = { word: 3, opening: 150, window: 250, longestWindow: 340 };
const MAX_WORDS = { label: 4, before: 20 };
const MAX_LINES_SHOWN = 16;
/** The vocabulary has a piece for each number up to this, and the model knows something of each. */
const MAX_PLAIN_NUMBER = 100;
const STEM_LENGTH = 5;
const GENERAL_STEMS = new Set([
  "the",
  "a",
  "of",
  "and",
  "fee",
  "charg",
  "cost",
  "to",
  "in",
  "for",
  "with",
  "no",
  "is",
  "you",
]);

type Piece = readonly [id: number, cues: readonly string[]];
type PiecesOf = Encoder["piecesOf"];

export function stemOf(word: string): string {
  return word.replace(/s$/, "").slice(0, STEM_LENGTH);
}

export function inputOf(page: Page, piecesOf: PiecesOf): ModelInput {
  const { opening, referents } = openingOf(page, piecesOf);
  const stemsOf = (isTaken: (referent: Referent) => boolean): Set<string> =>
    new Set(referents.filter(isTaken).flatMap(({ stems }) => stems));
  const named = Object.entries({
    "names line": stemsOf(({ kind }) => kind !== "term"),
    "names term": stemsOf(({ kind, choice }) => kind === "term" && choice === undefined),
    "names option": stemsOf(({ choice }) => choice !== undefined),
  });
  const arithmetic = figureCues(page);
  const windows: Window[] = [];
  let [pieces, positions, from] = [[...opening], [] as number[], 0];
  const close = (next: number): void => {
    const all: Piece[] = [...pieces, [SEPARATOR, []]];
    windows.push({
      ids: all.map(([id]) => id),
      cues: all.map(([, cues]) => cues.map((cue) => ROWS.get(cue) ?? 0)),
      from,
      positions,
    });
    [pieces, positions, from] = [[...opening], [], next];
  };
  for (const [index, word] of page.words.entries()) {
    const length = pieces.length - opening.length;
    const startsSentence = word.sentence !== page.words[index - 1]?.sentence;
    if (length >= (startsSentence ? MAX_PIECES.window : MAX_PIECES.longestWindow)) close(index);
    const cues = [
      ...(arithmetic.get(index) ?? []),
      ...named.flatMap(([cue, stems]) => (stems.has(stemOf(word.text)) ? [cue] : [])),
      ...(/\p{Lu}/u.test(page.text.charAt(word.start)) ? ["capital"] : []),
    ];
    positions.push(pieces.length);
    pieces.push(...wordAsPieces(word, cues, piecesOf));
  }
  close(0);
  return { windows, referents };
}

function wordAsPieces({ text, figure }: Word, cues: readonly string[], piecesOf: PiecesOf): Piece[] {
  const one = (word: string, ...more: string[]): Piece[] => [[piecesOf(word)[0] ?? 0, [...cues, ...more]]];
  if (text.startsWith("\n")) return one(";", "new line");
  if (figure?.kind === "money") return one("$");
  if (figure?.kind === "percent") return one("%");
  if (figure?.kind === "bare") {
    return one(Number.isInteger(figure.value) && figure.value <= MAX_PLAIN_NUMBER ? String(figure.value) : "500");
  }
  return piecesOf(text)
    .slice(0, MAX_PIECES.word)
    .map((id, index) => [id, index === 0 ? cues : ["piece"]]);
}

/** The speaker's side, their lines so far, the terms, and the other side's last words if those were no offer. */
function openingOf({ standpoint }: Page, piecesOf: PiecesOf): { opening: Piece[]; referents: Referent[] } {
  const { table, basis, pays, mine, theirs, quotes, speaker } = standpoint;
  const last = table.turns?.last;
  const isOffer = last?.act === "offer" || last?.act === "accept";
  const facts = {
    pays: pays === true,
    "is paid": pays === false,
    job: basis.isJob,
    "per unit": basis.perUnit,
    [basis.every ?? "month"]: basis.every !== undefined,
    sealed: standpoint.isSealed,
    "has offered": mine !== undefined,
    "was offered": theirs?.state === "standing",
    "has packages": theirs?.packages !== undefined,
    handshake: table.handshake !== null,
    [last?.speaker === speaker ? "after own turn" : isOffer ? "after offer" : "after talk"]: last !== undefined,
  };
  const opening: Piece[] = [[START, Object.keys(facts).filter((fact) => facts[fact])]];
  const referents: Referent[] = [];
  const add = (
    referent: Omit<Referent, "position" | "stems">,
    name: string,
    cues: readonly string[],
    others = "",
  ): void => {
    if (opening.length > MAX_PIECES.opening) return;
    const { words } = takeApart(name, undefined);
    const stems = [...words, ...takeApart(others, undefined).words].map(({ text }) => stemOf(text));
    referents.push({
      ...referent,
      position: opening.length,
      stems: stems.filter((stem) => /\p{L}/u.test(stem) && !GENERAL_STEMS.has(stem)),
    });
    opening.push([piecesOf("#")[0] ?? 0, cues]);
    const shown = words.slice(
      0,
      MAX_WORDS.label * (referent.kind === "clause" || referent.choice === undefined ? 2 : 1),
    );
    opening.push(...shown.flatMap((word) => wordAsPieces(word, cues.slice(0, 1), piecesOf)));
  };

  const lines = new Map(quotes.flatMap((quote) => quote.lines).map((line) => [line.id, line]));
  for (const line of [...lines.values()].slice(-MAX_LINES_SHOWN)) {
    const { id, kind, label, amount, percent, every, perUnit } = line;
    const cues = ["line", kind, ...(every ? [every] : []), ...(perUnit ? ["line per unit"] : [])];
    const value = isUnpriced(line) ? ["unpriced"] : percent === undefined ? [] : ["by percent"];
    add({ kind: "line", id, amount: amount ?? percent }, id === PRICE_LINE ? "" : label, [...cues, ...value]);
  }
  for (const { id, label } of quotes[0]?.clauses.slice(-MAX_WORDS.label) ?? [])
    add({ kind: "clause", id }, label, ["clause"]);
  for (const [id, issue] of Object.entries(issuesOf(table.context))) {
    if (id === basis.term) continue;
    const name = [
      labelOf(id),
      ...(own(table.context.aliases, id) ?? []).slice(0, 2),
      isOptionIssue(issue) ? "" : (issue.unit ?? ""),
    ];
    add(
      { kind: "term", id },
      name.join(" "),
      ["term", ...(holdsMoney(issue) ? ["money term"] : [])],
      own(table.context.aliases, id)?.join(" "),
    );
    for (const choice of isOptionIssue(issue) ? issue : []) add({ kind: "term", id, choice }, choice, ["option"]);
  }
  if (last && last.speaker !== speaker && !isOffer) {
    const { words } = takeApart(last.text.slice(-40 * MAX_WORDS.before), basis.currency);
    opening.push(
      ...words.slice(-MAX_WORDS.before).flatMap((word) => wordAsPieces(word, ["before"], piecesOf).slice(0, 1)),
    );
  }
  return { opening: [...opening, [SEPARATOR, []]], referents };
}
