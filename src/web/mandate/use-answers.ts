import { useState } from "preact/hooks";
import type { Mandate } from "../../deal/mandate.ts";
import type { Answers } from "./answers.ts";
import { type Problems, readAnswers } from "./read-answers.ts";

/** What each part of the mandate form is given. */
export interface MandateForm {
  readonly answers: Answers;
  /** The mandate as far as the answers can be read. */
  readonly mandate: Mandate;
  /** Empty until the user first tries to hand the form in, so that nobody is scolded in mid-word. */
  readonly problems: Problems;
  set(change: Partial<Answers>): void;
  /** Shows the problems, and says whether there are none. */
  check(): boolean;
}

export function useAnswers(base: Mandate, answers: Answers, keep: (answers: Answers) => void): MandateForm {
  const [wasTried, setTried] = useState(false);
  const { mandate, problems } = readAnswers(base, answers);
  return {
    answers,
    mandate,
    problems: wasTried ? problems : {},
    set: (change) => keep({ ...answers, ...change }),
    check() {
      setTried(true);
      return Object.keys(problems).length === 0;
    },
  };
}
