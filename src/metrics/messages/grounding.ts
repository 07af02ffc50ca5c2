// The grounding acts of Shaikh and others (arXiv 2311.09144), as the reader's model labels them.
import { capitalise } from "../../base/words.ts";
import type { SaidSentence } from "../../record/statements.ts";
import { asksForMore, spokenMessagesOf } from "../facts/messages.ts";
import { perSeat } from "../facts/per-game.ts";
import { type TakenTurn, takenTurnsOf } from "../facts/taken-turns.ts";
import { average, type Metric } from "../metric.ts";
import { ofSums } from "../pooling.ts";

const ACTS = {
  clarification: "check what the other side meant",
  acknowledgement: "hold a sentence that only shows understanding",
  "follow-up": "ask for more, other than by making an offer",
} as const;

type GroundingAct = keyof typeof ACTS;

/** The seat's turns in words, once the other side has spoken, each with its acts. */
const repliesOf = perSeat((game, seat): { readonly entry: TakenTurn; readonly acts: ReadonlySet<GroundingAct> }[] => {
  const heardAt = takenTurnsOf(game).find((entry) => entry.seat !== seat)?.index ?? Infinity;
  return [...spokenMessagesOf(game)]
    .filter(([entry]) => entry.seat === seat && entry.index > heardAt)
    .map(([entry, { sentences }]) => ({ entry, acts: new Set(sentences.flatMap((one) => actOf(one, entry) ?? [])) }));
});

function actOf(sentence: SaidSentence, entry: TakenTurn): GroundingAct | undefined {
  if (sentence.tags.includes("clarifying")) return "clarification";
  if (sentence.asks) return asksForMore(sentence, entry) ? "follow-up" : undefined;
  return sentence.tags.includes("acknowledging") && entry.taken.act !== "accept" ? "acknowledgement" : undefined;
}

function metricsOf(act: GroundingAct): Metric[] {
  return [
    {
      name: act,
      label: `${capitalise(act)}s`,
      about: `The seat's replies in words that ${ACTS[act]}.`,
      unit: "share",
      of: (game, seat) => average(repliesOf(game, seat).map(({ acts }) => acts.has(act))),
    },
    {
      name: `${act}-kappa`,
      label: `${capitalise(act)}s: placement (κ)`,
      about: `Cohen's κ between the replies that ${ACTS[act]} and those whose \`grounding\` list says that a person did so there.`,
      unit: "number",
      better: "high",
      range: [-1, 1],
      observe(game, seat) {
        const pairs = repliesOf(game, seat).flatMap(({ entry: { turn }, acts }) =>
          "grounding" in turn && Array.isArray(turn.grounding) ? [[acts.has(act), turn.grounding.includes(act)]] : [],
        );
        const count = (holds: (pair: boolean[]) => boolean | undefined): number => pairs.filter(holds).length;
        return pairs.length === 0
          ? null
          : [pairs.length, count(([a]) => a), count(([, b]) => b), count(([a, b]) => a === b)];
      },
      estimate: (sample) =>
        ofSums(sample, ([turns = 0, ours = 0, theirs = 0, same = 0]) => {
          const chance = (ours * theirs + (turns - ours) * (turns - theirs)) / turns ** 2;
          return (same / turns - chance) / (1 - chance);
        }),
    },
  ];
}

export const groundingActs = (Object.keys(ACTS) as GroundingAct[]).flatMap(metricsOf);
