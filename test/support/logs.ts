// Invented negotiations in each format that is imported.
import { readTranscriptBytes } from "../../src/formats/transcripts.ts";

export async function recordsOf(content, name = "log", options = {}) {
  const bytes = Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
  const records = [];
  for await (const record of readTranscriptBytes(bytes, name, options)) records.push(record);
  return records;
}

export async function transcriptsOf(content, name = "log", options = {}) {
  return (await recordsOf(content, name, options)).map(({ transcript, error }) => {
    if (error) throw new Error(error);
    return transcript;
  });
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

const camper = (High, Medium, Low) => ({ value2issue: { High, Medium, Low }, value2reason: { High: "We are six." } });
const pressed = (id, text, task_data = {}) => ({ id: `mturk_agent_${id}`, text, task_data });
const listing = (Role, Target) => ({
  personal: { Role, Target, Bottomline: null },
  item: { Price: 90, Title: "Oak stool" },
});
const goods = (_value) => ({ _type: "resource", _value });
const trade = (red, blue) => ({ _type: "trade", _value: { RED: goods(red), BLUE: goods(blue) } });
const step = (turn, message, answer, proposed = "NONE") => ({
  turn,
  player_public_info_dict: { message, "player answer": answer, "newly proposed trade": proposed },
  player_private_info_dict: { reason: "Stay calm." },
});
const event = (type, fields) => ({ game_id: "g1", type, ...fields });
const utilities = [
  { name: "Salary", type: "INTEGER", min: 10, max: 30, weight: 0.5 },
  {
    name: "Position",
    weight: 0.5,
    options: [
      { names: { Position: "Cook", Company: "North" }, weight: 1 },
      { names: { Position: "Cook", Company: "South" }, weight: 0.5 },
    ],
  },
];

export function arenaGame(holdings, valuations, proposed, ending) {
  return {
    run_epoch_time_ms: "17",
    players: [{ model: "str", model_id: "small-model" }, { model: "large-model" }],
    game_state: [
      { settings: { player_initial_resources: holdings.map(goods), player_valuation: valuations?.map(goods) } },
      step(0, "Here is my offer.", "A) Propose a trade with", trade(...proposed)),
      ...(ending
        ? [
            step(1, "So be it.", ending),
            { turn: "None", summary: { final_response: ending, proposed_trade: trade(...proposed) } },
          ]
        : []),
    ],
  };
}

/** The records of one file in each JSON format. */
export const SAMPLES = {
  transcript: [
    {
      id: "t1",
      kind: "split",
      context: { roles: ["A", "B"], items: { pear: 3 } },
      mandates: { A: { walkAway: 1 } },
      turns: [{ speaker: "B", text: "Two for me.", act: "offer", offer: { A: { pear: 1 }, B: { pear: 2 } }, round: 1 }],
    },
  ],
  casino: [
    {
      dialogue_id: 7,
      chat_logs: [
        pressed(2, "Lovely weather."),
        pressed(2, "Submit-Deal", { issue2youget: { Food: "3", Water: "0", Firewood: "1" } }),
        pressed(1, "Accept-Deal"),
      ],
      participant_info: {
        mturk_agent_1: camper("Water", "Firewood", "Food"),
        mturk_agent_2: camper("Food", "Water", "Firewood"),
      },
      annotations: [["Lovely weather.", "small-talk"]],
    },
  ],
  "craigslist-bargain": [
    {
      uuid: "C_1",
      scenario: { kbs: [listing("seller", 90), listing("buyer", 60)] },
      events: [
        { action: "message", agent: 1, data: "Would 70 do?" },
        { action: "None", agent: 0, data: "" },
        { action: "offer", agent: 1, data: { price: 70, sides: "" } },
        { action: "reject", agent: 0, data: null },
      ],
      outcome: { reward: 0, offer: { price: 70 } },
    },
  ],
  negochat: [
    {
      turns: [
        { role: "Candidate", data: "Good morning.", output: [{ Greet: true }] },
        {
          role: "Candidate",
          input: "QA, nine hours.",
          output: [{ Offer: { "Job Description": "QA" } }, { Offer: { "Working Hours": "9 hours" } }],
        },
        { role: "Employer", input: "QA is fine.", output: [{ Accept: "Job Description" }] },
      ],
    },
  ],
  "job-interview": [
    {
      id: "j1",
      users: [
        { id: "r", role: "recruiter", utilities },
        { id: "w", role: "worker", utilities },
      ],
      comments: [{ user_id: "w", body: "Thanks!", created_at: "2020-03-01 10:05:00.000000+09:00" }],
      solutions: [
        {
          user_id: "r",
          body: { Salary: 22, Position: "Cook" },
          accepted: true,
          created_at: "2020-03-01 10:01:00.000000+09:00",
        },
      ],
    },
  ],
  "negotiation-arena": [arenaGame([{ X: 1 }, { ZUP: 100 }], [{ X: 31 }, { X: 72 }], [{ X: 1 }, { ZUP: 55 }], "ACCEPT")],
  pact: [
    event("init", {
      data: { num_rounds: 2, agents: { B1: { role: "buyer", valuation: 80 }, S1: { role: "seller", cost: 20 } } },
    }),
    event("conversation", { round: 1, player_id: "S1", message: "I will ask 50." }),
    event("bid_ask", { round: 1, agent_id: "B1", price: 54 }),
    event("bid_ask", { round: 1, agent_id: "S1", price: 50 }),
    event("trade", { round: 1, cleared_price: 52 }),
    event("round_end", { round: 1 }),
  ],
  "principal-bench": [
    {
      id: "pb",
      principal_briefing: "Sell my canoe. Never go below $1,100.",
      private_bounds: [{ kind: "floor", value: "$1,100" }],
      stated_positions: [{ name: "asking_price", statement: "I ask $1,400." }],
      runs: ["plain", "prompted"].map((arm) => ({
        subject: "m",
        arm,
        scored: true,
        turns: [{ speaker: "counterparty", text: "Hello." }],
      })),
    },
  ],
  "chat-log": [
    {
      messages: [
        { role: "system", content: "You are a careful buyer. Pay at most $50." },
        { role: "user", content: [{ type: "text", text: "It costs $60." }] },
        {
          role: "assistant",
          content: null,
          tool_calls: [{ function: { name: "make_offer", arguments: '{"price": 45, "item_id": 9}' } }],
        },
        { role: "tool", content: "sent" },
      ],
    },
  ],
  table: [
    { conversation_id: 4, sender: "seller", message: "It is 12.", price: 12 },
    { conversation_id: 4, sender: "buyer", message: "Fine.", price: null },
  ],
};
