import type { VNode } from "preact";
import type { Talk } from "../api/api.ts";
import { useTalk } from "../hooks/use-talk.ts";
import { Caution } from "../parts/notice.tsx";
import { Awaiting, Page } from "../parts/page.tsx";
import { Stage } from "../parts/stage.tsx";
import { QuoteTabs } from "../quotes/quote-tabs.tsx";
import { Beliefs } from "../standing/beliefs.tsx";
import { Standing } from "../standing/standing.tsx";
import { Consent } from "./consent.tsx";
import { DealElsewhere } from "./deal-elsewhere.tsx";
import { History } from "./history.tsx";
import { Options } from "./options.tsx";
import { Outcome } from "./outcome.tsx";
import { PasteBox } from "./paste-box.tsx";
import { ReviewOfPlay } from "./review.tsx";
import { TheirMessage } from "./their-message.tsx";
import { useSteps } from "./use-steps.ts";
import { YourMove } from "./your-move.tsx";

export function TalkPage({ id }: { readonly id: string }): VNode {
  const talk = useTalk(id);
  return talk.value ? <Negotiation talk={talk.value} reload={talk.reload} /> : <Awaiting resource={talk} />;
}

function Negotiation({ talk, reload }: { readonly talk: Talk; readonly reload: () => Promise<void> }): VNode {
  const { status } = talk;
  const { apply, warnings, count } = useSteps(status, reload);
  const part = { talk, apply };
  const isOver = status.status === "agreed" || status.status === "ended";
  const notes = warnings.length > 0 && (
    <Caution>
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
    </Caution>
  );
  return (
    <Page
      title={status.title}
      above={
        <>
          <Stage {...status} /> with {status.counterpart}
        </>
      }
    >
      <QuoteTabs talk={talk} isComparing={false} />
      <div class="columns">
        <div class="sections">
          {isOver && <Outcome talk={talk} />}
          {!isOver && <DealElsewhere {...part} />}
          {!isOver && <TheirMessage {...part} />}
          {status.consent && <Consent key={count} {...part} card={status.consent} />}
          <YourMove {...part} notes={notes} />
          {!isOver && !status.practice && <PasteBox {...part} />}
          {isOver && <ReviewOfPlay talk={talk} />}
          {isOver && <TheirMessage {...part} />}
          <History talk={talk} />
        </div>
        <div class="sections aside">
          <Standing talk={talk} />
          {!isOver && <Beliefs talk={talk} />}
          <Options {...part} isOver={isOver} />
        </div>
      </div>
    </Page>
  );
}
