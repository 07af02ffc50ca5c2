import { InputError } from "../../base/errors.ts";
import { sameTerms } from "../../deal/terms.ts";
import { toArray } from "../../record/chain.ts";
import { isByUser, isPrivate, partyOf, type Turn, userOf } from "../../record/turn.ts";
import { type Change, emit } from "../change.ts";
import { expireOffers, type Message, recordTheirs } from "../incoming.ts";
import { postOf, withConsentAsked } from "./passage.ts";
import { screen } from "./screen.ts";

// How what the agent did not say itself gets into the guard's record.

export async function hearTheirs(change: Change, message: Message): Promise<Change> {
  const isSilent = message.text.trim() === "" && message.act === undefined && message.offer === undefined;
  const heard = await recordTheirs(expireOffers(change), isSilent ? { text: "", act: "say" } : message, undefined);
  return withConsentAsked(heard.change);
}

/** Only the words are kept. They can stop the agent, but an approval comes from the consent card alone. */
export function hearUser(change: Change, text: string): Change {
  return emit(change, { type: "turn", turn: { speaker: userOf(change.state.opened.role), text, at: change.now } });
}

/** Records the turns of a request that the ledger has not seen. The agent's own count only before the guard's first. */
export async function follow(change: Change, turns: readonly Turn[]): Promise<Change> {
  const { opened } = change.state;
  const isOthers = (turn: Turn): boolean =>
    isByUser(turn)
      ? partyOf(turn) === opened.role && turn.text !== ""
      : turn.speaker !== opened.role && !isPrivate(turn) && !turn.expired;
  const live = turns.filter((turn) => !turn.draft);
  const known = toArray(change.state.turns).filter(isOthers);
  const given = live.filter(isOthers);
  if (known.some((turn, index) => turn.text.trim() !== given[index]?.text.trim() || !isSameOffer(turn, given[index]))) {
    throw new InputError(
      "history_differs",
      `The turns differ from those recorded as ${opened.id}. Give a new negotiation a new id.`,
    );
  }

  const isFirst = change.state.turns === null;
  let current = change;
  for (const turn of isFirst ? live : given.slice(known.length)) {
    if (isOthers(turn)) current = isByUser(turn) ? hearUser(current, turn.text) : await hearTheirs(current, turn);
    else if (turn.speaker === opened.role) {
      current = withConsentAsked(emit(current, { type: "turn", turn: screen(postOf(current.state), turn).given }));
    }
  }
  return expireOffers(current);
}

function isSameOffer(recorded: Turn, given: Turn | undefined): boolean {
  return !recorded.offer || !given?.offer || isByUser(recorded) || sameTerms(recorded.offer, given.offer);
}
