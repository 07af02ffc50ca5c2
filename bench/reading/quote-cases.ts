import { readFileSync } from "node:fs";
import type { Mandate } from "../../src/deal/mandate.ts";
import { parseMandate } from "../../src/deal/mandate-schema.ts";
import type { Desk } from "../../src/desk/desk.ts";
import type { Status } from "../../src/desk/status.ts";

/** The other side's messages, and the all-in total after the last. Null where it cannot be known. */
export interface QuoteCase {
  readonly id: string;
  readonly mandate: Mandate;
  readonly messages: readonly string[];
  readonly allIn: number | null;
}

export type QuoteVerdict = "right" | "asked" | "wrong" | "left open" | "invented";

export function quoteCasesIn(file: string | URL): QuoteCase[] {
  const cases = readFileSync(file, "utf8").trim().split("\n");
  return cases.map((line) => JSON.parse(line)).map((one) => ({ ...one, mandate: parseMandate(one.mandate) }));
}

export async function playQuoteCase(desk: Desk, { mandate, messages }: QuoteCase): Promise<Status> {
  let status = await desk.open(mandate);
  for (const message of messages) if (status.status !== "ended") status = await desk.receive(status.id, message);
  return status;
}

/** A total that is right but comes with a question counts as asked. One that is wrong is wrong, question or not. */
export function quoteVerdictOf({ allIn }: QuoteCase, { theirs, understood }: Status): QuoteVerdict {
  const total = theirs?.allIn ?? null;
  if (allIn === null) return total === null ? "left open" : "invented";
  if (total !== null && Math.abs(total - allIn) > 0.05) return "wrong";
  return total === null || understood?.questions.length ? "asked" : "right";
}
