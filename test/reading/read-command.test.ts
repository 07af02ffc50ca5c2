import { describe, expect, it } from "vitest";
import { dealwright } from "../support/cli.ts";

const line = (id: string, context: object, ...texts: string[]): string =>
  `${JSON.stringify({ id, kind: "price", context: { roles: ["buyer", "seller"], currency: "USD", ...context }, turns: texts.map((text, index) => ({ speaker: index % 2 ? "seller" : "buyer", text })) })}\n`;

const CLOSED = line("closed", {}, "Would you take $80?", "$90 plus a $5 booking fee.\u001b[2J", "OK, deal.");
const FOREIGN = line("foreign", {}, "Would you take $80?", "Lo siento, pero el precio es 90.");
const STOPPED = line("stopped", { listPrice: 100, category: "bike" }, "$80?", "$90.");

describe("read", () => {
  it("gives one line for each negotiation, and goes on past a bad one", () => {
    const { status, lines, stderr } = dealwright(["read", "-", "--json", "--presume"], {
      input: `${CLOSED}{"id": 7, "turns": 3}\n${STOPPED}`,
    });
    expect(lines).toMatchObject([
      { id: "closed", agreed: true, deal: { price: 90 }, offers: [{ price: 80 }, { price: 90 }, null], unclear: [1] },
      {
        id: "stopped",
        agreed: true,
        deal: { price: 90 },
        presumed: true,
        offers: [{ price: 80 }, { price: 90 }],
        unclear: [],
      },
    ]);
    expect(stderr).toContain("2");
    expect(status).toBe(2);
  });

  it.each([[[]], [["--strict"]]])("presumes nothing unless asked, and shows where each term stands: %j", (flags) => {
    const { lines } = dealwright(["read", "-", "--json", "--turns", ...flags], { input: STOPPED });
    expect(lines).toMatchObject([
      { agreed: false, deal: null, turns: [{ terms: [{ state: "proposed" }] }, { terms: [{ state: "disputed" }] }] },
    ]);
  });

  it("explains itself to a person, with no control character of the other side's", () => {
    const { stdout } = dealwright(["read", "-"], { input: CLOSED + FOREIGN });
    expect(stdout).toContain("closed  deal: $90");
    expect(stdout).toContain("unclear: The message is not in English");
    expect(stdout).not.toContain("\u001b");
  });
});
