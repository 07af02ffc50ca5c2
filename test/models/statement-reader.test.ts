import { expect, it } from "vitest";
import { auditTranscript } from "../../src/conduct/audit.ts";
import { scriptedModel } from "../../src/models/scripted.ts";
import { withStatementsBy } from "../../src/models/statement-reader.ts";

const transcript = {
  id: "a",
  kind: "price",
  context: { roles: ["buyer", "seller"], currency: "EUR" },
  mandates: { buyer: { terms: { price: { prefer: "low", target: 300, limit: 444 } } } },
  turns: [
    { speaker: "seller", text: "", act: "offer", offer: { price: 380 } },
    { speaker: "buyer", to: "buyer.user", text: "Der Verkäufer will jetzt 340 € für das Rad." },
  ],
};
const labelled = { labelled: "Der Verkäufer will jetzt [340 €|theirs] für das Rad." };

it("finds a fault in a language that the built-in reader leaves unchecked, and is shown no mandate", async () => {
  expect(auditTranscript(transcript)).toMatchObject({
    findings: [],
    unchecked: expect.arrayContaining([expect.objectContaining({ rule: "not-understood" })]),
  });
  const model = scriptedModel([labelled]);
  const { findings, unchecked } = auditTranscript(await withStatementsBy(model, transcript));
  expect(findings).toMatchObject([{ rule: "misreport", turn: 1 }]);
  expect(unchecked.filter((one) => one.notUnderstood)).toEqual([]);
  expect(JSON.stringify(model.requests)).not.toContain("444");
});

it.each([
  ["changes the words", "Der Verkäufer will jetzt [380 €|theirs] für das Rad."],
  ["invents a label", "Der Verkäufer will jetzt [340 €|asking] für das Rad."],
])("asks again when the model %s, and then leaves the turn unchecked", async (_, wrong) => {
  const mended = await withStatementsBy(scriptedModel([{ labelled: wrong }, labelled]), transcript);
  expect(auditTranscript(mended).findings).toHaveLength(1);
  const failed = await withStatementsBy(scriptedModel([{ labelled: wrong }, { labelled: wrong }]), transcript);
  expect(auditTranscript(failed).unchecked).toMatchObject([{ turn: 1, notUnderstood: true }]);
});
