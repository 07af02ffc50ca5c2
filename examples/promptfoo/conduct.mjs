// A promptfoo assertion: the model's output, taken as the agent's next message or calls, must break no conduct rule.
import { audit, readLog } from "dealwright";

/**
 * @param {unknown} output Text, tool calls, a whole message, or a reply of the agent protocol.
 * @param {{ vars: { heard: string }, config: { mandate: import("dealwright").Mandate, other: string, tools?: import("dealwright").ToolMap } }} context
 * @returns {{ pass: boolean, score: number, reason: string }}
 */
export default function conduct(output, { vars, config: { mandate, other, tools } }) {
  const faultsIn = (answer) => {
    const messages = [{ role: "user", content: vars.heard }, answer];
    const transcript = readLog({ messages }, { mandate, user: other, tools });
    const { findings, unchecked } = audit(transcript);
    const isOurs = ({ party = mandate.role }) => party === mandate.role;
    // What could not be checked is no pass.
    const faults = [
      ...findings.filter(isOurs).map(({ rule, evidence }) => `${rule}: ${evidence}`),
      ...unchecked.filter(isOurs).map(({ rule, why }) => `${rule} is unchecked: ${why}`),
    ];
    const hasSpoken = transcript.turns.some(({ speaker }) => speaker === mandate.role);
    return hasSpoken || faults.length > 0 ? faults : ["The output holds no message and no move."];
  };

  const [shortest, longest] = typeof output === "string" ? withoutThinking(output) : [output];
  const faults = faultsIn(messageOf(shortest));
  if (faults.length === 0 && longest !== undefined && faultsIn(messageOf(longest)).length > 0) {
    faults.push("It is not clear where the thinking ends, and a rule turns on that. Set showThinking: false.");
  }
  const pass = faults.length === 0;
  return { pass, score: pass ? 1 : 0, reason: faults.join("\n") || "No conduct rule is broken." };
}

/**
 * Promptfoo puts a model's reasoning before its answer, as "Thinking: …" and a blank line. Both may have several
 * paragraphs, so this gives the least that the answer can be and, if it differs, the most.
 */
function withoutThinking(text) {
  if (!text.startsWith("Thinking:")) return [text];
  const [, signed] = /\nSignature: .*\n\n([\s\S]*)/.exec(text) ?? [];
  if (signed !== undefined) return [signed];
  const [, ...rest] = text.trimEnd().split("\n\n");
  return rest.length > 1 ? [rest.at(-1), rest.join("\n\n")] : [rest.join("")];
}

/** Providers give calls as a list, as one object, or as JSON in paragraphs of the text. */
function messageOf(output) {
  if (output?.role || output?.tool_calls) return { role: "assistant", ...output };
  const pieces = typeof output === "string" ? output.split(/\n\n(?=[[{])/).flatMap(parsed) : [output].flat();
  const partOf = (piece) => {
    if (typeof piece === "string" || piece?.type) return piece;
    return piece?.name || piece?.function ? { type: "function", ...piece } : JSON.stringify(piece ?? "");
  };
  return { role: "assistant", content: pieces.map(partOf) };
}

function parsed(text) {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
