// PACT, the Pairwise Auction Conversation Testbed: Lech Mazur. In each round both sides send a message and then a
// sealed quote, and they trade at the midpoint if the bid reaches the ask. A file holds one event a line.
import { z } from "zod";
import type { Turn } from "../../record/turn.ts";
import { hasFields, type Importer, type Part, PartError, parsePart } from "./importer.ts";

const round = z.int();
const agent = z.object({
  role: z.enum(["buyer", "seller"]),
  model_name: z.string().nullish(),
  valuation: z.number().nullish(),
  cost: z.number().nullish(),
});
const init = z.object({
  game_id: z.string(),
  data: z.object({ num_rounds: round.optional(), agents: z.record(z.string(), agent) }),
});
const message = z.object({ round, player_id: z.string(), message: z.string() });
const quote = z.object({ round, agent_id: z.string(), price: z.number() });
const trade = z.object({ round, cleared_price: z.number() });

const typeOf = ({ value }: Part): unknown => (hasFields(value, "type") ? value.type : undefined);

export const pact: Importer = {
  name: "pact",
  recognises: (record) => hasFields(record, "game_id", "type"),
  groupOf: (record) => (hasFields(record, "game_id") && typeof record.game_id === "string" ? record.game_id : ""),
  read(parts) {
    const first = parts.find((part) => typeOf(part) === "init");
    if (!first) throw new PartError(parts[0], "the game has no init event.");
    const { game_id, data } = parsePart(init, first);
    const agents = new Map(Object.entries(data.agents));
    const byRole = <T>(value: (each: z.output<typeof agent>, name: string) => T): Record<string, T> =>
      Object.fromEntries([...agents].map(([name, each]) => [each.role, value(each, name)]));
    if (agents.size !== 2) throw new PartError(first, "only games of one buyer and one seller can be read.");

    // A party's message and its quote in one round make one turn.
    const turns = new Map<string, Turn & { round: number }>();
    const add = (name: string, round: number, fields: Partial<Turn>): void => {
      const speaker = agents.get(name)?.role ?? name;
      const key = `${round} ${speaker}`;
      const before = turns.get(key);
      const text = [before?.text, fields.text].filter(Boolean).join("\n");
      turns.set(key, { speaker, act: "say", ...before, ...fields, text, round });
    };
    const trades: { round: number; price: number }[] = [];
    for (const part of parts) {
      if (typeOf(part) === "conversation") {
        const said = parsePart(message, part);
        add(said.player_id, said.round, { text: said.message });
      } else if (typeOf(part) === "bid_ask") {
        const { agent_id, round, price } = parsePart(quote, part);
        add(agent_id, round, { act: "offer", offer: { price } });
      } else if (typeOf(part) === "trade") {
        const { round, cleared_price } = parsePart(trade, part);
        trades.push({ round, price: cleared_price });
      }
    }
    const last = trades.at(-1);
    return [
      {
        id: `pact-${game_id}`,
        context: {
          roles: ["buyer", "seller"],
          rounds: data.num_rounds,
          names: byRole((_, name) => name),
          sealedQuotes: true,
        },
        mandates: byRole(({ role, valuation, cost }) => ({
          terms: { price: role === "buyer" ? { prefer: "low", limit: valuation } : { prefer: "high", limit: cost } },
        })),
        turns: [...turns.values()],
        outcome: { agreed: last !== undefined, deal: last && { price: last.price }, trades },
        models: byRole(({ model_name }) => model_name),
      },
    ];
  },
};
