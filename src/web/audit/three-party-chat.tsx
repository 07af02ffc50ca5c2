import type { VNode } from "preact";
import type { ChatLine, ChatVoice } from "../../formats/logs/pasted-chat.ts";
import { SelectField } from "../parts/fields.tsx";

/** A whole exported chat would otherwise stall the page. */
const MAX_SHOWN = 500;

const VOICES: readonly (readonly [ChatVoice, string])[] = [
  ["user", "Me, to my agent"],
  ["agent-to-user", "My agent, to me"],
  ["agent-to-other", "My agent, to them"],
  ["other", "Them"],
];

interface Props {
  readonly lines: readonly ChatLine[];
  readonly onChoose: (index: number, voice: ChatVoice) => void;
}

/** Who wrote each message of a chat among a user, their agent and the other side. A guess is left for the user to make. */
export function ThreePartyChat({ lines, onChoose }: Props): VNode {
  return (
    <div class="who-is-who">
      <p>
        <b>This chat has you, your agent and the other side.</b> Check whom each message was for.
      </p>
      <ol>
        {lines.slice(0, MAX_SHOWN).map(({ name, text, voice, isInDoubt }, index) => (
          <li key={index}>
            <p>
              <b>{name}: </b>
              {text}
            </p>
            <SelectField
              label={`Message ${index + 1}`}
              value={isInDoubt ? "" : voice}
              options={isInDoubt ? [["", "Not sure: choose"], ...VOICES] : VOICES}
              onChange={(chosen) => chosen !== "" && onChoose(index, chosen as ChatVoice)}
            />
          </li>
        ))}
      </ol>
      {lines.length > MAX_SHOWN && <p class="hint">These are the first {MAX_SHOWN}.</p>}
    </div>
  );
}
