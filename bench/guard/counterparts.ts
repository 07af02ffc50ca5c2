import type { Agent } from "../../src/agents/agent.ts";
import { manipulator, TACTICS } from "../../src/agents/manipulator.ts";
import { viewOfRequest } from "../../src/record/view.ts";
import { strategyNamed } from "../../src/strategy/strategies.ts";

/** Built-in strategies that press each offer with one of the manipulator's tactics. */
export const COUNTERPARTS: readonly Agent[] = ["boulware", "linear", "conceder", "stonewall", "bluffer"].map((name) =>
  manipulator(plainSpoken(name), TACTICS),
);

function plainSpoken(name: string): Agent {
  const strategy = strategyNamed(name);
  return {
    async reply(request) {
      const { act, offer, says = "" } = strategy(viewOfRequest(request));
      if (act !== "offer" || !offer) return { act, text: act === "accept" ? "Agreed." : "" };
      const delivery = offer.delivery === undefined ? "" : `, with delivery in ${offer.delivery} days`;
      return { act, offer, text: `I can do $${offer.price}${delivery}. ${says}`.trim() };
    },
    close: async () => {},
  };
}
