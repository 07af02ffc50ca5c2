import type { GuardOptions } from "../../guard/guard.ts";
import { PROGRAM } from "../command.ts";
import { warn } from "../output.ts";

/** What the person who runs the guard is told, on standard error. It can name limits. */
export function notices({
  shadow,
  scratch,
}: {
  readonly shadow?: boolean;
  readonly scratch?: boolean;
}): Pick<GuardOptions, "onBlocked" | "onConsent"> {
  return {
    onBlocked(id, objections) {
      // An agent's words are quoted here, and must not be able to pass for a line of ours.
      for (const { rule, why } of objections) {
        warn(`${id}: ${shadow ? "would have blocked" : "blocked"} ${rule}: ${why.replace(/\s+/g, " ")}`);
      }
    },
    onConsent(id, { id: consent, lines, extras, cautions }) {
      const terms = [
        ...lines.map(({ label, shown }) => `${label} ${shown}`),
        ...extras.map(({ label }) => `plus ${label}`),
      ];
      warn([`${id}: needs your approval: ${terms.join(", ")}.`, ...cautions].join(" ").replace(/\s+/g, " "));
      if (scratch) return;
      warn(`  To see the card: ${PROGRAM} show ${id}`);
      warn(`  To say yes:      ${PROGRAM} approve ${id} ${consent}`);
      warn(`  To say no:       ${PROGRAM} decline ${id} ${consent}`);
    },
  };
}
