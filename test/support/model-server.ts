import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A reply in each provider's own shape, chosen by the path that was called. */
function completion(path, content, { finish = "stop", reasoning = undefined } = {}) {
  if (path.endsWith("/responses")) {
    const output = [
      {
        type: "message",
        id: "m",
        role: "assistant",
        content: [{ type: "output_text", text: content, annotations: [] }],
      },
    ];
    return { id: "r", created_at: 1, model: "m", output, usage: { input_tokens: 11, output_tokens: 7 } };
  }
  if (path.endsWith("/messages")) {
    const usage = { input_tokens: 11, output_tokens: 7 };
    return {
      type: "message",
      id: "m",
      model: "m",
      content: [{ type: "text", text: content }],
      stop_reason: "end_turn",
      usage,
    };
  }
  if (path.includes(":generateContent")) {
    const candidates = [{ content: { role: "model", parts: [{ text: content }] }, finishReason: "STOP" }];
    return { candidates, usageMetadata: { promptTokenCount: 11, candidatesTokenCount: 7 } };
  }
  const message = { role: "assistant", content, reasoning_content: reasoning };
  return {
    choices: [{ index: 0, message, finish_reason: finish }],
    usage: { prompt_tokens: 11, completion_tokens: 7 },
  };
}

/**
 * A model on loopback, closed when the test ends. It gives its answers in order, and then repeats the last. An answer is
 * the model's text, `{content, finish, reasoning}`, `{status, headers, body}`, `{hang: true}` or `{cut: true}`.
 */
export async function modelServer(answers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "null");
    const given = answers[Math.min(requests.length, answers.length - 1)];
    const answer = typeof given === "string" ? { content: given } : given;
    requests.push({ path: request.url, headers: request.headers, body, at: performance.now() });
    if (answer.hang) return;
    response.writeHead(answer.status ?? 200, { "content-type": "application/json", ...answer.headers });
    if (answer.cut) return response.write('{"choices": [', () => response.destroy());
    const reply = answer.body ?? completion(request.url, answer.content ?? "", answer);
    response.end(typeof reply === "string" ? reply : JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, close };
}
