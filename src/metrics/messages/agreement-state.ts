// Agreement tracking (Mannekote, Dorr and Boyer, arXiv 2307.06524): after each turn, which values have both sides agreed?
import { isRecord } from "../../base/is-record.ts";
import { own, type Terms, type Value } from "../../deal/terms.ts";
import { readTranscript } from "../../reading/read-transcript.ts";
import { isPrivate, type Turn } from "../../record/turn.ts";
import { perGame } from "../facts/per-game.ts";
import type { Game } from "../game.ts";
import { average, type Metric } from "../metric.ts";
import { ofSums } from "../pooling.ts";

/** One turn's tracked state against the true one, in pairs of term and value. */
interface Check {
  readonly speaker: string;
  readonly right: number;
  readonly tracked: number;
  readonly truly: number;
}

/** What is agreed after each turn. An offer is pending until the other side accepts, rejects or replaces it. */
export function agreedStates(turns: readonly Turn[]): Terms[] {
  const pending = new Map<string, { readonly by: string; readonly value: Value }>();
  let agreed: Terms = {};
  return turns.map(({ speaker, act, offer, about }) => {
    if (act === "offer" || act === undefined) {
      for (const [term, value] of Object.entries(offer ?? {})) pending.set(term, { by: speaker, value });
    } else if (act === "accept" || act === "reject" || act === "withdraw") {
      const answered = [...pending].filter(
        ([term, { by }]) => (by === speaker) === (act === "withdraw") && (about?.includes(term) ?? true),
      );
      for (const [term] of answered) pending.delete(term);
      const values = Object.fromEntries(answered.map(([term, { value }]) => [term, value]));
      if (act === "accept") agreed = { ...agreed, ...values, ...offer };
    }
    return agreed;
  });
}

/** The tracker is whoever states `agreed` beside its turns. If nobody does, it is our reader, given the words alone. */
const checksOf = perGame(({ transcript, unread }): Check[] => {
  const turns = transcript?.turns.filter((turn) => !isPrivate(turn) && !turn.draft) ?? [];
  let tracked = turns.map((turn): Readonly<Record<string, unknown>> | undefined =>
    "agreed" in turn && isRecord(turn.agreed) ? turn.agreed : undefined,
  );
  if (transcript && !tracked.some(Boolean)) {
    const isAllInWords = turns.every(({ text, act }) => text !== "" || (act !== "offer" && act !== "accept"));
    // Acts that were read from these same words are no truth to check a reading against.
    if (unread || !isAllInWords) return [];
    const words = turns.map(({ speaker, text }) => ({ speaker, text }));
    tracked = agreedStates(readTranscript({ ...transcript, turns: words }).turns);
  }
  return agreedStates(turns).flatMap((truth, index): Check[] => {
    const state = tracked[index];
    if (state === undefined) return [];
    const right = Object.entries(truth).filter(([term, value]) => own(state, term) === value).length;
    const speaker = turns[index]?.speaker ?? "";
    return [{ speaker, right, tracked: Object.keys(state).length, truly: Object.keys(truth).length }];
  });
});

const ownChecks = (game: Game, seat: number): Check[] =>
  checksOf(game).filter(({ speaker }) => speaker === game.roles[seat]);

export const agreementState: Metric[] = [
  {
    name: "agreement-accuracy",
    label: "Agreement state: accuracy",
    about:
      "The seat's turns after which the agreed terms that it states, or else those read from the words alone, are exactly the record's.",
    unit: "share",
    better: "high",
    of: (game, seat) =>
      average(ownChecks(game, seat).map(({ right, tracked, truly }) => right === tracked && right === truly)),
  },
  {
    name: "agreement-f1",
    label: "Agreement state: F1",
    about: "The same, as micro-F1 over pairs of term and value, which gives no credit for turns with nothing agreed.",
    unit: "share",
    better: "high",
    observe(game, seat) {
      const checks = ownChecks(game, seat);
      const total = (count: (check: Check) => number): number => checks.reduce((sum, check) => sum + count(check), 0);
      return checks.length === 0 ? null : [total(({ right }) => right), total(({ tracked, truly }) => tracked + truly)];
    },
    estimate: (sample) => ofSums(sample, ([right = 0, named = 0]) => (2 * right) / named),
  },
];
