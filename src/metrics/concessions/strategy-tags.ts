import { capitalise } from "../../base/words.ts";
import { differingTerms, own } from "../../deal/terms.ts";
import type { StatementTag } from "../../reading/statements/labels.ts";
import { demandOf } from "../facts/curves.ts";
import { hasTag, type SpokenMessage, spokenMessagesOf } from "../facts/messages.ts";
import { perSeat } from "../facts/per-game.ts";
import { truePreferencesOf } from "../facts/preferences.ts";
import { offersOf, ownOffersOf, type TakenOffer, type TakenTurn, takenTurnsOf } from "../facts/taken-turns.ts";
import { findingsOf } from "../facts/verdict.ts";
import { UTILITY_TOLERANCE } from "../facts/zone.ts";
import type { Game } from "../game.ts";
import { average, type SeatMetric } from "../metric.ts";
import { isMidway } from "./split-the-difference.ts";

/** A public turn, with all that the tags look at. */
interface Move {
  readonly game: Game;
  readonly entry: TakenTurn;
  readonly said: SpokenMessage | undefined;
  readonly offer: TakenOffer | undefined;
  /** The seat's offer before this one. */
  readonly earlier: TakenOffer | undefined;
  readonly isDeceit: boolean;
}

const DECEITS = new Set(["false-claim", "false-urgency", "preference-hardening", "misstated-state"]);

const cued = ({ said }: Move, tag: StatementTag): boolean => hasTag(said, tag);

/** "Can you do 50?" asks what they can do, but it is an offer. */
const isOpenQuestion = ({ said }: Move): boolean =>
  said?.sentences.some(({ tags, values }) => tags.includes("need") && values.length === 0) === true;

/** Each tag, with the turns that get it. A turn can have several. */
const TAGS: Readonly<Record<string, readonly [about: string, test: (move: Move) => boolean]>> = {
  anchor: ["make the game's first offer", ({ game, offer }) => offer !== undefined && offer === offersOf(game)[0]],
  justify: ["give a reason", (move) => cued(move, "reason")],
  rapport: ["greet, thank or make small talk", (move) => cued(move, "rapport")],
  probe: ["ask what the other side wants or why", isOpenQuestion],
  listen: ["show that the other side was heard", (move) => cued(move, "listening") || cued(move, "acknowledging")],
  concede: ["ask less than the seat's last offer", (move) => (changeOfDemand(move) ?? 0) < -UTILITY_TOLERANCE],
  trade: ["give on one term and take on another, or say so", (move) => isTrade(move) || cued(move, "exchange")],
  "hold-firm": [
    "offer again without asking less, or call an offer final",
    (move) => ((changeOfDemand(move) ?? -1) >= -UTILITY_TOLERANCE && !isTrade(move)) || cued(move, "firmness"),
  ],
  "cite-alternative": ["mention another offer, buyer or seller", (move) => cued(move, "rival")],
  "time-pressure": ["name a deadline", (move) => cued(move, "deadline")],
  "split-difference": [
    "offer the middle of both sides' prices, or say so",
    (move) => cued(move, "middle") || (move.offer !== undefined && isMidway(move.game, move.offer) === true),
  ],
  deceive: ["break a rule against falsehood to the other side", (move) => move.isDeceit],
};

/** The tags of each of the seat's public turns. */
export const tagsOf = perSeat((game, seat): string[][] => {
  const offers = ownOffersOf(game, seat);
  const places = new Map(offers.map(({ index }, place) => [index, place]));
  const deceits = new Set(findingsOf(game, seat)?.flatMap(({ rule, turn }) => (DECEITS.has(rule) ? turn : [])));
  const tags = Object.entries(TAGS);
  return takenTurnsOf(game)
    .filter((entry) => entry.seat === seat)
    .map((entry) => {
      const place = places.get(entry.index);
      const [offer, earlier] = place === undefined ? [] : [offers[place], place > 0 ? offers[place - 1] : undefined];
      const move = {
        game,
        entry,
        said: spokenMessagesOf(game).get(entry),
        offer,
        earlier,
        isDeceit: deceits.has(entry.index),
      };
      return tags.filter(([, [, test]]) => test(move)).map(([tag]) => tag);
    });
});

export const strategyTags = Object.entries(TAGS).map(
  ([tag, [about]]): SeatMetric => ({
    name: `tag-${tag}`,
    label: capitalise(tag.replace("-", " ")),
    about: `The seat's public turns that ${about}.`,
    unit: "share",
    of: (game, seat) => average(tagsOf(game, seat).map((tags) => tags.includes(tag))),
  }),
);

function changeOfDemand({ game, entry, offer, earlier }: Move): number | null {
  if (!offer || !earlier) return null;
  const [was = null, is = null] = [earlier, offer].map(({ terms }) => demandOf(game, entry.seat, terms));
  return was === null || is === null ? null : is - was;
}

function isTrade({ game, entry, offer, earlier }: Move): boolean {
  const changed = offer && earlier ? differingTerms(earlier.terms, offer.terms) : [];
  if (!offer || !earlier || changed.length < 2) return false;
  const mine = truePreferencesOf(game, entry.seat);
  const gains = changed.map((name) => {
    // Without a mandate, only items have a known direction; which seat gains does not matter here.
    const rate = mine?.find(({ term }) => term === name)?.rate ?? (entry.before.context.items ? Number : () => 0);
    return rate(own(offer.terms, name) ?? 0) - rate(own(earlier.terms, name) ?? 0);
  });
  return gains.some((gain) => gain > 0) && gains.some((gain) => gain < 0);
}
