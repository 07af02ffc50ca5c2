import { InputError } from "../base/errors.ts";
import type { Status } from "../desk/status.ts";
import type { Correction, LikelyAnswer } from "../record/reading.ts";
import { labelled } from "./layout.ts";

/** The answers to every open question. They are numbered in one run, so that a number alone names one. */
export function likelyAnswers({ understood }: Status): LikelyAnswer[] {
  return understood?.doubts.flatMap(({ answers }) => answers) ?? [];
}

export function renderQuestions({ understood }: Status): string[] {
  let number = 0;
  return (understood?.doubts ?? []).flatMap(({ question, answers }) => [
    labelled("Question", question),
    ...answers.map(({ label }) => labelled("", `${++number}. ${label}`)),
  ]);
}

export function answerNumbered(status: Status, typed: string): Correction {
  const answers = likelyAnswers(status);
  const answer = /^\d+$/.test(typed) ? answers[Number(typed) - 1] : undefined;
  if (answer) return answer.correction;
  const choice =
    answers.length === 0 ? "No question has answers to choose from." : `Choose from 1 to ${answers.length}.`;
  throw new InputError("usage", `There is no answer "${typed}". ${choice}`);
}
