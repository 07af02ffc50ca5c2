import type { Amount } from "./amount.ts";
import { findAmounts } from "./amounts.ts";
import { ownText } from "./body.ts";
import { type Token, tokenise } from "./tokens.ts";

/** A message's tokens and amounts. */
export interface Parse {
  /** The message with its quoted history and signature blanked. Every span is an offset into both. */
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly amounts: readonly Amount[];
}

/** `currency` is the negotiation's own, so that an invented one is known for money. */
export function parseMessage(message: string, currency?: string): Parse {
  const text = ownText(message);
  const tokens = tokenise(text);
  return { text, tokens, amounts: findAmounts(text, tokens, currency) };
}
