import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { api } from "../api/api.ts";
import { useAction } from "../hooks/use-action.ts";
import { announce } from "../parts/announcer.tsx";
import { Button } from "../parts/button.tsx";
import { LongField } from "../parts/fields.tsx";
import { Form } from "../parts/form.tsx";
import { Caution, ProblemNotice } from "../parts/notice.tsx";
import { copyFrom } from "./copy.ts";
import { StyleDialog } from "./style-dialog.tsx";
import { type Copy, copiedDraftOf } from "./use-copy.ts";
import type { Edits } from "./use-edits.ts";
import type { PartProps } from "./use-steps.ts";

interface Props extends PartProps {
  readonly copy: Copy;
  readonly edits: Edits;
}

/** The draft. Edited words must pass the desk's check before they can be copied or marked as sent. */
export function ReplyForm({ overview, apply, copy, edits }: Props): VNode {
  const { status } = overview;
  const { id, move, practice } = status;
  const [isRestyling, setRestyling] = useState(false);
  const [checked, setChecked] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const action = useAction();
  const edit = edits.current;
  const text = edit?.text ?? move.text;
  const unchecked = edit ? undefined : move.unchecked;
  const copied = copiedDraftOf(overview, copy);
  const state = edit ? "edited" : text === copied ? "copied" : text === checked ? "checked" : "drafted";

  async function check(): Promise<void> {
    const saving = api.edit(id, text);
    await apply(saving);
    edits.discard(edit);
    setChecked(text);
    announce((await saving).move.unchecked ? CHECKED_IN_PART : HINTS.checked);
  }
  async function copyReply(): Promise<void> {
    if (box.current) await copyFrom(box.current);
    copy.remember(text);
    announce(HINTS.copied);
  }
  const rehearse = (): Promise<void> => apply(api.take(id, "practice-turn"), "outcome", "theirs");
  async function markSent(): Promise<void> {
    await apply(api.markSent(id, copied ?? text), "outcome", "consent", "move");
    copy.forget();
  }
  function type(typed: string): void {
    action.dismiss();
    edits.type(typed);
  }
  function discard(): void {
    type(move.text);
    box.current?.focus();
  }

  const [label, work] = edit
    ? ["Check my wording", check]
    : practice
      ? ["Send it", rehearse]
      : [state === "copied" ? "Copied" : "Copy the reply", copyReply];
  return (
    <>
      <Form class={`stack reply ${state}`} onSubmit={() => action.run(work)}>
        {edit && edit.of !== move.text && move.text !== "" && (
          <Caution>
            <p>The draft has changed since you began your edit, which is still in the box. The draft now says:</p>
            <p class="words">{move.text}</p>
          </Caution>
        )}
        {/* Copying by hand counts too. */}
        <div onCopy={() => !edit && !practice && copy.remember(text)}>
          <LongField
            label="Your reply"
            hint={state === "checked" && unchecked ? CHECKED_IN_PART : HINTS[state]}
            value={text}
            onChange={type}
            boxRef={box}
          />
        </div>
        {unchecked && (
          <Caution>
            {unchecked.map((note) => (
              <p key={note}>{note}</p>
            ))}
          </Caution>
        )}
        {!edit && copied !== undefined && copied !== text && (
          <Caution>
            <p>
              <b>The reply has changed since you copied it.</b> “I have sent it” records the words that you copied:
            </p>
            <p class="words">{copied}</p>
            <Button onClick={copy.forget}>I did not send those</Button>
          </Caution>
        )}
        <ProblemNotice text={action.problem} />
        <div class="actions">
          <Button look={state === "copied" || status.consent ? "usual" : "primary"} isBusy={action.isBusy}>
            {label}
          </Button>
          {edit && <Button onClick={discard}>Discard my edits</Button>}
          {!edit && !practice && (
            <Button look={state === "copied" ? "primary" : "usual"} onClick={() => action.run(markSent)}>
              I have sent it
            </Button>
          )}
          {!edit && (
            <Button look="plain" onClick={() => setRestyling(true)}>
              Change the tone or signature
            </Button>
          )}
        </div>
      </Form>
      {isRestyling && <StyleDialog overview={overview} apply={apply} onClose={() => setRestyling(false)} />}
    </>
  );
}

const CHECKED_IN_PART = "Saved, but not all of it could be checked. Read it again before you send it.";

const HINTS = {
  drafted: "Change any word: your version is checked too.",
  edited: "Unsaved. Your edit is only in this browser until it is checked against your limits.",
  checked: "Checked. Nothing was found that crosses or reveals a limit.",
  copied: "Copied. Paste it into your chat or e-mail, and send it there.",
};
