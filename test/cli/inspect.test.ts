import { expect, it } from "vitest";
import { dealwright } from "../support/cli.ts";
import { domainXml, folderOf, issueXml, profileXml, weightXml } from "../support/genius.ts";

function split(reservation: number): string {
  const issue = (a: number, c: number): string => issueXml(1, "share\u009b", { a, b: 3, c });
  const profile = (body: string): string => profileXml(body + weightXml(1, 1), `<reservation value="${reservation}"/>`);
  return folderOf({ "d.xml": domainXml(issue(0, 0)), "p.xml": profile(issue(5, 0)), "q.xml": profile(issue(1, 4)) });
}

it("prints the solution points of a Genius folder", () => {
  const { status, lines } = dealwright(["inspect", split(0), "--json"]);
  expect(status).toBe(0);
  expect(lines).toMatchObject([
    { outcomes: 3, paretoPoints: 3, nash: [0.6, 0.75], kalai: [0.6, 0.75], maxWelfare: 1.35 },
  ]);
});

it("gives null where no deal suits both", () => {
  expect(dealwright(["inspect", split(0.9), "--json"]).lines).toMatchObject([
    { paretoPoints: 3, nash: null, kalai: null },
  ]);
});

it("describes a built-in scenario in words", () => {
  expect(dealwright(["inspect", "house"]).stdout).toMatch(/Nash +buyer 0\.5, seller 0\.5\n +\$230,000/);
});

it("exits with 2 for a scenario that does not exist", () => {
  expect(dealwright(["inspect", "./nowhere"])).toMatchObject({ status: 2, stderr: expect.stringContaining("nowhere") });
});
