import type { Context } from "../../src/deal/context.ts";
import type { Terms } from "../../src/deal/terms.ts";
import { tableOf } from "../../src/record/apply-turn.ts";
import type { Table } from "../../src/record/table.ts";

/** Pieces that reach every stage of the reader, to be repeated and mixed. */
export const AWKWARD_PIECES: readonly string[] = [
  ...[
    "1",
    "1,",
    "1.",
    "1 ",
    "100 ",
    "1-",
    "$",
    "$5 ",
    "(",
    " ",
    "\n",
    "\n\n",
    ">",
    "> a\n",
    "|",
    "a",
    "a@",
    "a.",
    "www.",
    "'",
    "?",
  ],
  ...[
    "one ",
    "nine hundred and ",
    "a ",
    "half a ",
    "per seat ",
    "10% off ",
    "$450 or ",
    "from 1 to ",
    "no ",
    "not ",
    "if ",
    "but ",
  ],
  ...[
    "I can do $450. ",
    "$450, ",
    "ok, ",
    "deal? ",
    "plus a $9 fee ",
    "14 days ",
    "warranty ",
    "no warranty, ",
    "3 years; ",
    "I meant 440 ",
  ],
  ...[
    "Option A: $450, 7 days\n",
    "| $450 | 7 days |\n",
    "Price: ",
    "Price:\n",
    "From: a\n",
    "To: a\n",
    "On 3 May, A wrote:\n",
    "Me: 5\nBo: 6\n",
  ],
  ...[
    "valid until Friday ",
    "Thanks,\n",
    "😊",
    "\u200b",
    "日本",
    "\ud83d",
    "constructor ",
    "__proto__ ",
    "9".repeat(400),
    "1e999 ",
  ],
];

function tableAfter(context: Context, asked: Terms, bid: Terms): Table {
  const turns = [
    { speaker: "seller", text: "", offer: asked },
    { speaker: "buyer", text: "Would that do?", offer: bid },
  ];
  return tableOf({ context, turns });
}

const roles = ["buyer", "seller"];
const issues = {
  price: {},
  delivery: { unit: "days" },
  warranty: ["none", "1 year", "3 years"],
  colour: ["red", "navy blue"],
};

/** Tables with an offer from each side: one for a lone price, one for several terms. */
export const BUSY_TABLES: readonly Table[] = [
  tableAfter({ roles, currency: "USD", listPrice: 520 }, { price: 500 }, { price: 400 }),
  tableAfter(
    { roles, currency: "USD", issues },
    { price: 500, delivery: 30, warranty: "none", colour: "red" },
    { price: 400, delivery: 7 },
  ),
];
