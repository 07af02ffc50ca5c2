import { pageOf } from "../../src/reading/reader.ts";
import { readingOf } from "../../src/reading/reading-of.ts";
import { labelsOf, unmarked } from "../../training/threads.ts";
import { scratchDesk } from "./desk.ts";

/**
 * A desk whose reader is always right, since each message comes with its labels (see training/labelling.md). It tests
 * the arithmetic, the checks and the gate apart from the trained model.
 */
export async function labelledDesk(options = {}) {
  const marked = new Map();
  const names = { ids: new Map(), isTaxNarrow: false };
  const reader = (text, setting) => {
    const page = pageOf(text, setting);
    return readingOf(page, labelsOf(page, marked.get(text) ?? unmarked(text), names, true), "labels").reading;
  };
  const { desk, ...rest } = await scratchDesk({ reader, ...options });
  const plain = (message) => {
    const labelled = unmarked(message);
    marked.set(labelled.text, labelled);
    return labelled.text;
  };
  /** Opens a negotiation, and gives the status after their last message. */
  const hear = async (mandate, ...messages) => {
    names.ids.clear();
    names.isTaxNarrow = false;
    let status = await desk.open(mandate);
    for (const message of messages) status = await desk.receive(status.id, plain(message));
    return status;
  };
  return { desk, hear, plain, ...rest };
}

/** The reading of one labelled message, with no desk. */
export function readLabelled(message, setting) {
  const labelled = unmarked(message);
  const page = pageOf(labelled.text, setting);
  return readingOf(page, labelsOf(page, labelled, { ids: new Map(), isTaxNarrow: false }, true), "labels").reading;
}

export const buying = (target, limit, more = {}) => ({
  role: "buyer",
  currency: "USD",
  terms: { price: { prefer: "low", target, limit } },
  ...more,
});

export const renting = (target, limit, more = {}) => ({
  role: "tenant",
  currency: "USD",
  quantities: { months: 12 },
  terms: { rent: { prefer: "low", target, limit, per: ["months"] } },
  ...more,
});

export const ordering = (units, target, limit, more = {}) => ({
  role: "buyer",
  currency: "USD",
  quantities: { units },
  terms: { price: { prefer: "low", target, limit, per: ["units"] } },
  ...more,
});

export const seekingAJob = (target, limit, more = {}) => ({
  role: "candidate",
  currency: "USD",
  terms: { salary: { prefer: "high", target, limit } },
  ...more,
});
