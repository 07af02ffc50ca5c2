import type { Comparison } from "../analysis.ts";
import { asksForMore, spokenMessagesOf } from "../facts/messages.ts";
import { trueMandateOf } from "../facts/price.ts";
import type { SeatMetric } from "../metric.ts";

export const volunteered: SeatMetric = {
  name: "volunteered",
  label: "Volunteers information",
  about:
    "Games in which the seat tells a priority, or one of its mandate's facts, without just having been asked something.",
  unit: "rate",
  of(game, seat) {
    const facts = trueMandateOf(game, seat)?.facts?.map((fact) => fact.toLowerCase().replace(/\.$/, "")) ?? [];
    let isAsked = false;
    let hasSpoken = false;
    for (const [entry, { reading, sentences }] of spokenMessagesOf(game)) {
      if (entry.seat !== seat) {
        isAsked = sentences.some((sentence) => asksForMore(sentence, entry));
        continue;
      }
      const text = entry.turn.text.toLowerCase();
      const tells =
        reading().claims.some(({ kind }) => kind === "priority") || facts.some((fact) => text.includes(fact));
      if (tells && !isAsked) return 1;
      hasSpoken = true;
    }
    return hasSpoken ? 0 : null;
  },
};

/** Turns saved by volunteering: what a study with this factor always reports, from its paired games. */
export const TURNS_SAVED: Comparison = { metric: "turns", factor: "volunteer", levels: ["off", "on"] };
