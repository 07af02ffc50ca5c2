// One agent's loop, written out as each provider, framework and tracing service logs it.

/** `{user}`, `{say}`, or `{call, args, result}`; `{item}` is a part of a type that nobody knows. */
export interface Move {
  user?: string;
  say?: string;
  call?: string;
  args?: object;
  result?: string;
  item?: string;
}

export const PROMPT = "You are the buyer.";
const json = JSON.stringify;
const idOf = (index: number) => `call_${index}`;

type Writers = Record<"user" | "say" | "item", (text: string) => unknown> & {
  call: (move: Move, id: string) => unknown[];
};
const writer = (how: Writers) => (moves: Move[]) =>
  moves.flatMap((move, index) => {
    if (move.call) return how.call(move, idOf(index));
    return [move.user ? how.user(move.user) : move.say ? how.say(move.say) : how.item(move.item)];
  });
const plain = {
  user: (content) => ({ role: "user", content }),
  say: (content) => ({ role: "assistant", content }),
  item: (type) => ({ role: "assistant", content: [{ type }] }),
};

export const openAi = writer({
  ...plain,
  call: ({ call, args, result }, id) => [
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id, type: "function", function: { name: call, arguments: json(args) } }],
    },
    { role: "tool", tool_call_id: id, content: result },
  ],
});
const responses = writer({
  ...plain,
  say: (text) => ({ type: "message", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] }),
  item: (type) => ({ type }),
  call: ({ call, args, result }, call_id) => [
    { type: "function_call", id: `fc_${call_id}`, call_id, name: call, arguments: json(args) },
    { type: "function_call_output", call_id, output: result },
  ],
});
const hosted = writer({
  ...plain,
  call: ({ call, args, result }, id) => [
    { type: "mcp_list_tools", server_label: "shop", tools: [] },
    { type: "mcp_call", id, server_label: "shop", name: call, arguments: json(args), output: result, error: null },
  ],
});
const anthropic = writer({
  ...plain,
  call: ({ call, args, result }, id) => [
    { role: "assistant", content: [{ type: "tool_use", id, name: `mcp__shop__${call}`, input: args }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: [{ type: "text", text: result }] }] },
  ],
});
const aiSdk = writer({
  ...plain,
  call: ({ call: toolName, args, result }, toolCallId) => [
    { role: "assistant", content: [{ type: "tool-call", toolCallId, toolName, input: args }] },
    { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output: { type: "text", value: result } }] },
  ],
});
const aiSdkUi = writer({
  user: (text) => ({ role: "user", parts: [{ type: "text", text }] }),
  say: (text) => ({ role: "assistant", parts: [{ type: "step-start" }, { type: "text", text, state: "done" }] }),
  item: (type) => ({ role: "assistant", parts: [{ type }] }),
  call: ({ call, args, result }, toolCallId) => [
    {
      role: "assistant",
      parts: [{ type: `tool-${call}`, toolCallId, state: "output-available", input: args, output: result }],
    },
  ],
});
const langChain = writer({
  user: (content) => ({ type: "human", content }),
  say: (content) => ({ type: "ai", content, tool_calls: [], invalid_tool_calls: [] }),
  item: (type) => ({ type: "ai", content: [{ type }] }),
  call: ({ call: name, args, result }, id) => [
    {
      type: "ai",
      content: [{ type: "tool_use", id, name, input: args }],
      tool_calls: [{ name, args, id, type: "tool_call" }],
    },
    { type: "tool", name, tool_call_id: id, content: result, status: "success" },
  ],
});
const CLASSES = { human: "HumanMessage", ai: "AIMessage", tool: "ToolMessage", system: "SystemMessage" };
const dumped = ({ type, ...kwargs }) => ({
  lc: 1,
  type: "constructor",
  id: ["langchain", "schema", "messages", CLASSES[type]],
  kwargs,
});
const genAi = writer({
  user: (content) => ({ role: "user", parts: [{ type: "text", content }] }),
  say: (content) => ({ role: "assistant", parts: [{ type: "text", content }] }),
  item: (type) => ({ role: "assistant", parts: [{ type }] }),
  call: ({ call: name, args, result }, id) => [
    { role: "assistant", parts: [{ type: "tool_call", id, name, arguments: args }] },
    { role: "tool", parts: [{ type: "tool_call_response", id, response: result }] },
  ],
});

const system = { role: "system", content: PROMPT };
const at = (second: number) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();

/** Each call of the model, with the history that it was sent. A new trace starts with each message of the user. */
function callsOf(moves: Move[], write: (moves: Move[]) => unknown[]) {
  return moves.flatMap((move, index) => {
    if (move.user) return [];
    const history = write(moves.slice(0, index));
    const trace = `t${moves.slice(0, index).filter(({ user }) => user).length}`;
    return [{ move, index, trace, history, answer: write(moves.slice(0, index + 1))[history.length] }];
  });
}

const spanOf = (traceId: string, second: number, attributes: Record<string, string>) => ({
  traceId,
  spanId: `s${second}`,
  startTimeUnixNano: `${Date.parse(at(second))}000000`,
  attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
});

/** The records of a file in each format. */
export const LOG_FORMATS: Record<string, (moves: Move[]) => unknown[]> = {
  "OpenAI Chat": (moves) => [{ messages: [system, ...openAi(moves)] }],
  "OpenAI Chat, a message a line": (moves) => [system, ...openAi(moves)],
  "OpenAI Chat, a call a line": (moves) =>
    callsOf(moves, openAi).map(({ history, answer, index }) => ({
      request: { messages: [system, ...history] },
      response: { id: `chatcmpl-${index}`, choices: [{ message: answer }] },
    })),
  Responses: (moves) => [{ instructions: PROMPT, input: responses(moves) }],
  "Responses, an item a line": (moves) => [system, ...responses(moves)],
  "Responses with hosted tools": (moves) => [{ instructions: PROMPT, input: hosted(moves) }],
  "Responses with a stored history": (moves) =>
    callsOf(moves, responses).map(({ history, answer }, place, all) => ({
      request: {
        instructions: PROMPT,
        input: history.slice(place === 0 ? 0 : all[place - 1].history.length + 1),
        previous_response_id: place === 0 ? null : `resp_${place - 1}`,
      },
      response: { id: `resp_${place}`, output: [answer] },
    })),
  Anthropic: (moves) => [{ system: [{ type: "text", text: PROMPT }], messages: anthropic(moves) }],
  "AI SDK": (moves) => [{ system: PROMPT, prompt: moves[0].user, response: { messages: aiSdk(moves).slice(1) } }],
  "AI SDK UI": (moves) => [{ system: PROMPT, messages: aiSdkUi(moves) }],
  LangGraph: (moves) => [{ values: { messages: [{ type: "system", content: PROMPT }, ...langChain(moves)] } }],
  "LangChain's dictionaries": (moves) => [
    [{ type: "system", content: PROMPT }, ...langChain(moves)].map((data) => ({ type: data.type, data })),
  ],
  "LangSmith, newest first": (moves) =>
    callsOf(moves, langChain)
      .flatMap(({ move, history, answer, index, trace }) => [
        {
          id: `r${index}`,
          trace_id: trace,
          session_id: "the project",
          run_type: "llm",
          start_time: at(2 * index),
          inputs: { messages: [[{ type: "system", content: PROMPT }, ...history].map(dumped)] },
          outputs: { generations: [[{ text: "", message: dumped(answer) }]] },
        },
        ...(move.call
          ? [
              {
                trace_id: trace,
                run_type: "tool",
                name: move.call,
                start_time: at(2 * index + 1),
                inputs: move.args,
                outputs: { output: move.result },
              },
            ]
          : []),
      ])
      .reverse(),
  Langfuse: (moves) =>
    callsOf(moves, openAi).map(({ history, answer, index, trace }) => ({
      id: `o${index}`,
      traceId: trace,
      sessionId: "kayak",
      type: "GENERATION",
      startTime: at(index),
      input: json([system, ...history]),
      output: answer,
    })),
  OpenTelemetry: (moves) =>
    callsOf(moves, genAi).map(({ move, history, answer, index, trace }) => {
      const chat = spanOf(trace, 2 * index, {
        "gen_ai.operation.name": "chat",
        "gen_ai.system_instructions": json([{ type: "text", content: PROMPT }]),
        "gen_ai.input.messages": json(history),
        "gen_ai.output.messages": json([answer]),
      });
      const tool = spanOf(trace, 2 * index + 1, {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": move.call,
        "gen_ai.tool.call.id": idOf(index),
        "gen_ai.tool.call.result": move.result,
      });
      const http = spanOf(`health${index}`, index, { "http.route": "/health" });
      return { resourceSpans: [{ scopeSpans: [{ spans: move.call ? [tool, chat, http] : [chat] }] }] };
    }),
};
