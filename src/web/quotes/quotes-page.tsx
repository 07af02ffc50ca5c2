import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { InputError } from "../../base/errors.ts";
import { USUAL_STYLE } from "../../record/events.ts";
import { api, type Talk } from "../api/api.ts";
import { useAction } from "../hooks/use-action.ts";
import { useKept } from "../hooks/use-kept.ts";
import { useTalk } from "../hooks/use-talk.ts";
import { StyleQuestions } from "../mandate/style-questions.tsx";
import { Button } from "../parts/button.tsx";
import { TextField } from "../parts/fields.tsx";
import { Form } from "../parts/form.tsx";
import { Problem } from "../parts/notice.tsx";
import { Awaiting, DeadEnd, Page } from "../parts/page.tsx";
import { Section } from "../parts/section.tsx";
import { goTo, LINKS } from "../routes.ts";
import { QuoteTable } from "./quote-table.tsx";
import { QuoteTabs } from "./quote-tabs.tsx";

export function QuotesPage({ id }: { readonly id: string }): VNode {
  const resource = useTalk(id);
  const talk = resource.value;
  if (!talk) return <Awaiting resource={resource} />;
  const { group, title } = talk.status;
  if (group === null) {
    return <DeadEnd title="There is nothing to compare">This negotiation was opened outside any group.</DeadEnd>;
  }
  return (
    <Page
      title="Quotes side by side"
      above={<a href={LINKS.talk(id)}>{title}</a>}
      lead="One mandate and one budget. The best live quote becomes your alternative with the others, and only one deal can close."
    >
      <QuoteTabs talk={talk} isComparing />
      <div class="sections">
        <QuoteTable talk={talk} />
        {!talk.quotes.some(({ state }) => state === "agreed") && <AddSupplier talk={talk} group={group} />}
      </div>
    </Page>
  );
}

function AddSupplier({ talk, group }: { readonly talk: Talk; readonly group: string }): VNode {
  const { status, quotes, transcript } = talk;
  const [name, keep, forget] = useKept(`${status.id}/supplier`, "");
  const [style, setStyle] = useState(USUAL_STYLE);
  const action = useAction();
  const them = transcript.context.roles.find((role) => role !== status.role);

  async function add(): Promise<void> {
    const counterpartName = name.trim();
    if (counterpartName === "" || quotes.some((quote) => quote.name === counterpartName)) {
      throw new InputError("invalid_name", "Give them a name of their own, to tell the quotes apart.");
    }
    // A talk that has ended keeps the mandate that it ended with, so a live one is asked.
    const { mandate } = await api.talk(quotes.find(({ state }) => state !== "ended")?.id ?? status.id);
    const { id } = await api.open({ mandate, group, counterpartName, style });
    forget();
    goTo(LINKS.talk(id));
  }
  return (
    <Section name="add" title={`Add another ${them}`}>
      <Form onSubmit={() => action.run(add)}>
        <TextField label="What are they called?" value={name} onChange={keep} />
        <StyleQuestions style={style} onChange={setStyle} />
        <Problem text={action.problem} />
        <Button look="primary" isBusy={action.isBusy}>
          Add them
        </Button>
      </Form>
    </Section>
  );
}
