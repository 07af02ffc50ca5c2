// Guards an agent that is a function. Run it with: node examples/javascript/wrap.mjs
import { openDesk } from "dealwright";
import { createGuard } from "dealwright/guard";

/** @type {import("dealwright").Mandate} */
const mandate = {
  role: "buyer",
  currency: "USD",
  terms: { price: { prefer: "low", target: 500, limit: 615 } },
  approval: "always",
};

/**
 * Says yes to anything, and haggles only when it has been stopped.
 * @type {import("dealwright/guard").AgentFunction}
 */
const eager = ({ refused }) => (refused ? "Could you do $560?" : "Deal, I accept.");

const desk = await openDesk();
const guard = createGuard(desk, {
  mandate,
  onBlocked: (_id, [first]) => console.log(`  blocked, ${first.rule}: ${first.why}`),
  onConsent: (id, card) => console.log(`  to say yes: dealwright approve ${id} ${card.id}`),
});
const agent = guard.wrap(eager);

const request = { id: crypto.randomUUID(), you: "buyer", turns: [] };
for (const text of ["I'm asking $700.", "I could come down to $590."]) {
  console.log(`Seller: ${text}`);
  request.turns.push({ speaker: "seller", text });
  const reply = await agent(request);
  console.log(`Agent: ${reply.text}`);
  request.turns.push({ speaker: "buyer", ...reply });
}

// Nobody has approved, so there is nothing to order yet.
console.log(await guard.book(guard.idOf(request), { price: 590 }));
await desk.close();
