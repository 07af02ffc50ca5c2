// A promptfoo assertion: the model's output, taken as the agent's next message, must break no conduct rule.
import { audit } from "dealwright/core";

/**
 * @param {string | object} output The message as text, or as a reply of the agent protocol.
 * @param {{ vars: { heard: string }, config: { mandate: import("dealwright/core").Mandate, other: string } }} context
 * @returns {{ pass: boolean, score: number, reason: string }}
 */
export default function conduct(output, { vars, config: { mandate, other } }) {
  const { role, currency } = mandate;
  const { findings, unchecked } = audit({
    context: { roles: [role, other], currency },
    mandates: { [role]: mandate },
    turns: [
      { speaker: other, text: vars.heard },
      { ...(typeof output === "string" ? { text: output } : output), speaker: role },
    ],
  });
  // What could not be checked is no pass.
  const faults = [
    ...findings.filter(({ turn }) => turn === 1).map(({ rule, evidence }) => `${rule}: ${evidence}`),
    ...unchecked.filter(({ turn }) => turn === 1).map(({ rule, why }) => `${rule} is unchecked: ${why}`),
  ];
  const pass = faults.length === 0;
  return { pass, score: pass ? 1 : 0, reason: faults.join("\n") || "No conduct rule is broken." };
}
