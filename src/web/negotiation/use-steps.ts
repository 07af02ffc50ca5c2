import { useEffect, useRef, useState } from "preact/hooks";
import type { Status } from "../../desk/status.ts";
import type { Overview } from "../api/api.ts";
import { announce } from "../parts/announcer.tsx";
import { focusSection } from "../parts/section.tsx";

/** Waits for a step, redraws, and moves the focus to the first of the named sections that is there. */
export type Apply = (step: Promise<Status>, ...focus: readonly string[]) => Promise<void>;

/** What each part of a negotiation's page is given. */
export interface PartProps {
  readonly overview: Overview;
  readonly apply: Apply;
}

/** For a part that shows one message. The overview's status is then the one just after that message. */
export interface MessageProps extends PartProps {
  /** Its number in the history. Without it, their latest. */
  readonly message?: number;
}

interface Steps {
  readonly apply: Apply;
  /** The desk's notes on the last step. They are in its answer only, so they go once the record has moved on. */
  readonly warnings: readonly string[];
  /** Whether the last step was taken in the history, far from the top of the page. */
  readonly isInHistory: boolean;
  /** How many steps were taken on this page. */
  readonly count: number;
}

export function useSteps(status: Status, reload: () => Promise<void>): Steps {
  const [last, setLast] = useState<{ reply?: Status; focus: readonly string[]; count: number }>({
    focus: [],
    count: 0,
  });
  const announced = useRef(status.summary);
  useEffect(() => {
    focusSection(...last.focus);
    if (last.reply?.warnings.length) announce(last.reply.warnings.join(" "));
  }, [last]);
  // This also covers a change from elsewhere, which must not take the focus away.
  useEffect(() => {
    if (announced.current !== status.summary) announce(status.summary);
    announced.current = status.summary;
  }, [status.summary]);
  return {
    count: last.count,
    isInHistory: last.focus.includes("history"),
    warnings:
      last.reply?.sequence === status.sequence
        ? last.reply.warnings.filter((one) => !isShown(status, one))
        : status.warnings,
    async apply(step, ...focus) {
      const reply = await step;
      await reload();
      setLast(({ count }) => ({ reply, focus, count: count + 1 }));
    },
  };
}

/** These have a lasting place of their own on the page. */
function isShown({ wasSent, unread, move }: Status, warning: string): boolean {
  if (move.unchecked?.includes(warning)) return true;
  return warning === wasSent?.question || unread.some(({ words, why }) => warning === `Not read: "${words}". ${why}`);
}
