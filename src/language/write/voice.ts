import { pick, type Random } from "../../base/random.ts";
import type { Style } from "../../record/events.ts";
import type { Bank } from "./phrases/bank.ts";

/** Says one thing from a bank, with its slots filled. */
export type Voice = (bank: Bank, slots?: Readonly<Record<string, string>>) => string;

const THANKS = /thank|appreciate/i;

/**
 * A voice for one message. It prefers the phrases that it has gone longest without, and does not thank twice running.
 * `recent` is newest first.
 */
export function voiceOf({ tone, channel }: Style, random: Random, recent: readonly string[]): Voice {
  let hasThanked = THANKS.test(recent[0] ?? "");
  return (bank, slots = {}) => {
    let choices = [...(bank[tone] ?? []), ...(bank[channel] ?? []), ...(bank.any ?? [])];
    const prefer = (isFresh: (phrase: string) => boolean): void => {
      if (choices.some(isFresh)) choices = choices.filter(isFresh);
    };
    if (hasThanked) prefer((phrase) => !THANKS.test(phrase));
    for (const message of recent) prefer((phrase) => phrase === "" || !message.includes(stemOf(phrase)));
    const phrase = pick(random, choices);
    hasThanked ||= THANKS.test(phrase);
    return fill(phrase, slots);
  };
}

/** Values are put in once, so braces inside them are only text. */
function fill(phrase: string, slots: Readonly<Record<string, string>>): string {
  return phrase.replace(/\{(\w+)\}/g, (slot, name: string) => slots[name] ?? slot);
}

/** The words before the first slot, by which a phrase is known again. */
function stemOf(phrase: string): string {
  const slot = phrase.indexOf("{");
  return slot < 0 ? phrase : phrase.slice(0, slot).trimEnd();
}
