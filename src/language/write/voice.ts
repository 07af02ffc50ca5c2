import { pick, type Random } from "../../base/random.ts";
import type { Style } from "../../record/events.ts";
import type { Bank } from "./phrases/bank.ts";

/** Says one thing from a bank, with its slots filled. */
export type Voice = (bank: Bank, slots?: Readonly<Record<string, string>>) => string;

/** A voice in one tone, which prefers the phrases that it has gone longest without. `recent` is newest first. */
export function voiceOf(tone: Style["tone"], random: Random, recent: readonly string[]): Voice {
  return (bank, slots = {}) => {
    let choices = [...(bank[tone] ?? []), ...(bank.any ?? [])];
    for (const message of recent) {
      const unused = choices.filter((phrase) => !message.includes(stemOf(phrase)));
      if (unused.length === 0) break;
      choices = unused;
    }
    return fill(pick(random, choices), slots);
  };
}

/** Slots that are not given stay open. Values are put in once, so braces inside them are only text. */
export function fill(phrase: string, slots: Readonly<Record<string, string>>): string {
  return phrase.replace(/\{(\w+)\}/g, (slot, name: string) => slots[name] ?? slot);
}

/** The words before the first slot, by which a phrase is known again. */
function stemOf(phrase: string): string {
  const slot = phrase.indexOf("{");
  return slot < 0 ? phrase : phrase.slice(0, slot).trimEnd();
}
