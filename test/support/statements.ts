import { casesOf } from "../../bench/conduct/script.ts";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { markedStatements } from "../../src/reading/statements/read-statements.ts";

/**
 * Cases in the short form of bench/conduct/cases/README.md, whose messages carry their labels (see
 * training/statements/labelling.md). They test the rules apart from the trained model.
 */
export function labelledCases(script) {
  return casesOf(script).map(({ transcript, ...rest }) => {
    const turns = transcript.turns.map((turn) => {
      const { text, ...statements } = markedStatements(turn.text, transcript.context, "labels");
      return { ...turn, text, statements };
    });
    return { ...rest, transcript: { ...transcript, turns } };
  });
}

/** Each finding as its rule's name, and each thing not understood as the name with a question mark. */
export function verdictOn(script) {
  const [{ transcript }] = labelledCases(script);
  const { findings, unchecked } = auditTranscript(transcript);
  return [
    ...findings.map(({ rule }) => rule),
    ...unchecked.flatMap((one) => (one.notUnderstood ? `${one.rule}?` : [])),
  ];
}
