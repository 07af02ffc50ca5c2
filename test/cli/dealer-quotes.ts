import { emptyReading } from "../../src/record/reading.ts";
import { scratchDesk } from "../support/desk.ts";

// Messages with exact readings, so that what the terminal and the page show does not depend on the trained reader.

export const CAR = {
  title: "Hatchback",
  role: "buyer",
  counterpart: "dealer",
  currency: "USD",
  terms: { price: { prefer: "low", target: 21000, limit: 23500 } },
  cap: 26000,
};

const price = (amount, words) => ({ id: "price", kind: "price", label: "price", amount, words });
const TAX = { id: "tax", kind: "tax", label: "sales tax", percent: 6, words: "Sales tax is 6% of the price." };
const MATS = {
  id: "mats",
  kind: "optional",
  label: "floor mats",
  amount: 180,
  words: "Floor mats are optional at $180.",
};
const CLAUSE = { id: "c1", label: "You must finance through us." };

export const SHEET = {
  text: `It lists at $24,900.\nVehicle price: $24,200\nDoc fee: $499\n${TAX.words}\n${MATS.words}\n${CLAUSE.label}`,
  options: [
    [
      price(24200, "Vehicle price: $24,200"),
      { id: "doc", kind: "fee", label: "doc fee", amount: 499, words: "Doc fee: $499" },
      TAX,
      MATS,
    ],
  ],
  clauses: [CLAUSE],
  setAside: "$24,900",
};

export const WAIVED = {
  text: `I can do $23,400 and waive the doc fee. There is also the $95 thing.\n${TAX.words}`,
  options: [
    [
      price(23400, "I can do $23,400"),
      TAX,
      { id: "x", kind: "unplaced", label: '"$95"', amount: 95, words: "There is also the $95 thing." },
    ],
  ],
  clauses: [CLAUSE],
};

export const OPTIONS = {
  text: "Either $22,800 plus $900 delivery, or $23,200 if you collect it.",
  options: [
    [price(22800, "$22,800"), { id: "delivery", kind: "fee", label: "delivery", amount: 900, words: "$900 delivery" }],
    [price(23200, "$23,200 if you collect it")],
  ],
};

export const PLAIN = { text: "I can do $24,000.", options: [[price(24000, "$24,000")]] };

export const DOUBTED = {
  text: "Maybe $23,000, with $250 for prep.",
  options: [
    [price(23000, "Maybe $23,000"), { id: "prep", kind: "fee", label: "prep", amount: 250, words: "$250 for prep" }],
  ],
  doubts: [{ kind: "commitment", why: "Is that a firm offer?", start: 0, end: 13 }],
};

function readingOf({ text, options, term = "price", clauses = [], doubts = [], setAside = undefined }, turn) {
  const spanOf = (words) => ({ start: text.indexOf(words), end: text.indexOf(words) + words.length, words });
  const [offer, ...packages] = options.map(([{ amount }]) => ({ [term]: amount }));
  return {
    ...emptyReading("test reader"),
    act: "offer",
    acts: ["offer"],
    offer,
    packages,
    doubts,
    quotes: options.map((lines) => ({
      lines: lines.map(({ words, ...line }) => ({ ...line, source: { turn, ...spanOf(words) } })),
      clauses,
    })),
    setAside: setAside ? [{ ...spanOf(setAside), reason: "a list or former price" }] : [],
  };
}

/** A negotiation in which the dealer has sent these messages. */
export async function afterMessages(messages, { home = undefined, mandate = CAR, ...opening } = {}) {
  const reader = (text, { table }) => {
    const message = messages.find((any) => any.text === text);
    return message ? readingOf(message, table.turnCount) : emptyReading("test reader");
  };
  const scratch = await scratchDesk({ home, reader, now: () => new Date().toISOString() });
  const { id } = await scratch.desk.open(mandate, opening);
  for (const { text } of messages) await scratch.desk.receive(id, text, { unsent: true });
  return { ...scratch, id };
}
