import type { VNode } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { usualPreference } from "../../deal/roles.ts";
import { type ChatVoice, otherRoleInChat, threePartyChatIn, transcriptOfChat } from "../../formats/logs/pasted-chat.ts";
import { useKept } from "../hooks/use-kept.ts";
import { Button } from "../parts/button.tsx";
import { ChoiceField, LongField } from "../parts/fields.tsx";
import { Form } from "../parts/form.tsx";
import { ThreePartyChat } from "./three-party-chat.tsx";
import { messagesOfParts, NOTHING_PASTED, useParts, WhoIsWho } from "./who-is-who.tsx";

/** Turns a pasted chat or mail thread about a price into a transcript. */
export function PastedThread({ onFile }: { readonly onFile: (file: File) => void }): VNode {
  const [pasted, keep] = useKept("audit", NOTHING_PASTED);
  const [chosenRole, setRole] = useState<"buyer" | "seller">();
  const [voices, setVoices] = useState<Readonly<Record<number, ChatVoice>>>({});
  const [problem, setProblem] = useState<string>();
  const startsOpen = useRef(pasted.text !== "").current;
  const parts = useParts(pasted);
  const isJson = /^\s*(\[\s*)?\{/.test(pasted.text);
  const found = useMemo(() => (isJson ? undefined : threePartyChatIn(pasted.text)), [pasted.text]);
  const lines = found?.map((line, index) =>
    voices[index] ? { ...line, voice: voices[index], isInDoubt: false } : line,
  );
  const role = chosenRole ?? (usualPreference(otherRoleInChat(found ?? []) ?? "") === "low" ? "seller" : "buyer");

  function submit(): void {
    if (lines) {
      const chat = transcriptOfChat(lines, { role, other: role === "buyer" ? "seller" : "buyer" });
      setProblem(undefined);
      onFile(new File([JSON.stringify({ id: "pasted", ...chat })], "Pasted thread"));
      return;
    }
    const turns = messagesOfParts(parts).map(({ from, text }) => ({
      speaker: (from === "us") === (role === "buyer") ? "buyer" : "seller",
      text,
    }));
    const isThread = isJson || turns.length > 1;
    setProblem(isThread ? undefined : "No messages were found. Start each message with a name, as in “Ann: …”.");
    const transcript = { id: "pasted", kind: "price", context: { roles: ["buyer", "seller"] }, turns };
    if (isThread) onFile(new File([isJson ? pasted.text : JSON.stringify(transcript)], "Pasted thread"));
  }
  return (
    <details class="fold" open={startsOpen}>
      <summary>Or paste a thread</summary>
      <Form onSubmit={submit}>
        <LongField
          label="A chat or e-mail thread about a price"
          value={pasted.text}
          problem={problem}
          onChange={(text) => {
            keep({ ...pasted, text });
            setVoices({});
          }}
        />
        {!isJson && (lines || parts.length > 1) && (
          <>
            {lines ? (
              <ThreePartyChat lines={lines} onChoose={(index, voice) => setVoices({ ...voices, [index]: voice })} />
            ) : (
              <WhoIsWho parts={parts} onChange={(sides) => keep({ ...pasted, sides })} />
            )}
            <ChoiceField
              label="Which side were you on?"
              value={role}
              options={[
                ["buyer", "I was paying"],
                ["seller", "I was being paid"],
              ]}
              onChange={setRole}
            />
          </>
        )}
        <Button look="primary">Audit it</Button>
      </Form>
    </details>
  );
}
