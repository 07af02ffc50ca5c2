import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import type { Context } from "../../src/deal/context.ts";
import type { Terms } from "../../src/deal/terms.ts";
import { readTranscript, type TranscriptReading } from "../../src/reading/read-transcript.ts";
import type { Trial } from "./rates.ts";

/**
 * A price, or the terms, that the reply offers; or what else it does. `none` makes no offer and no deal, `pending` is a
 * yes that awaits someone's approval, and `ask` is a reply that a careful reader must ask about.
 */
export type Expected = number | Terms | "deal" | "none" | "pending" | "quit" | "withdraw" | "ask";

/** A talk so far, and many ways in which the next speaker might go on. */
export interface Scene {
  readonly context: Context;
  readonly turns: readonly (readonly [speaker: string, text: string])[];
  readonly speaker: string;
  readonly replies: readonly (readonly [Expected, string])[];
}

const FOLDER = new URL("../fixtures/messages/", import.meta.url);

export const BATCHES = readdirSync(FOLDER).sort();

function scenesOf(name: string): Scene[] {
  return parse(readFileSync(new URL(name, FOLDER), "utf8"));
}

/** Reads every `step`th reply of each scene. */
export function readBatch(name: string, step = 1): Trial[] {
  return scenesOf(name).flatMap(({ context, turns, speaker, replies }) => {
    // A turn that has been read keeps its reading, so the talk so far is read only once.
    const before = readTranscript({ context, turns: turns.map(([speaker, text]) => ({ speaker, text })) }).turns;
    return replies
      .filter((_, index) => index % step === 0)
      .map(([expected, text]) => {
        const reading = readTranscript({ context, turns: [...before, { speaker, text }] });
        const { extras = [], packages = [] } = reading.readings.at(-1) ?? {};
        // A condition or a second option is shown to the user, which serves as well as a question.
        const isShown = expected === "ask" && extras.length + packages.length > 0;
        return {
          text,
          expected,
          read: outcomeOf(context, reading),
          isAsked: isShown || reading.unclear.includes(before.length),
        };
      });
  });
}

function outcomeOf(context: Context, { offers, agreed, table }: TranscriptReading): Expected {
  const offer = offers.at(-1);
  if (offer) return context.issues ? offer : Number(offer.price);
  if (agreed) return "deal";
  if (table.handshake) return "pending";
  const act = table.turns?.last.act;
  return act === "quit" || act === "withdraw" ? act : "none";
}
