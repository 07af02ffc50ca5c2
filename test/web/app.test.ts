import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { hasValidSignature } from "../../src/ledger/signing.ts";
import { CHROMIUM } from "../support/chromium.ts";
import { DESKTOP, PHONE, useBrowser } from "./browser.ts";

const CAR = {
  title: "Hatchback",
  role: "buyer",
  currency: "USD",
  terms: { price: { prefer: "low", target: 21000, limit: 23500 } },
};

describe.skipIf(!CHROMIUM)("the app in Chromium", () => {
  const visit = useBrowser();

  it.each([
    ["a desktop, in light", DESKTOP],
    ["a phone, in dark", PHONE],
  ])("goes from an empty page to a receipt, with two sellers, on %s", { timeout: 180_000 }, async (_, device) => {
    const { page, server, press, fill, follow, see, paste, section, expectFocusOn, expectAccessible } =
      await visit(device);
    await see("Know what to say next.");
    await expectAccessible();

    await follow("A car");
    await fill("Which car is it?", "Golf");
    await fill("Who is the seller?", "Eastside");
    await fill("What price do you hope for?", "21k");
    await fill("could you get elsewhere", "$23,500");
    await page.getByText("More terms to trade").click();
    await press("Add warranty");
    await page.getByRole("group", { name: "1 year" }).getByLabel("Worth to you").fill("400");
    await press("Start negotiating");
    await see("Say where you would stop.");
    await expectAccessible();
    await press("Use $23,500 as my limit");
    await press("Start negotiating");

    await paste("We can do $24,800 with no warranty.");
    await expectFocusOn("Eastside wrote");
    expect(await page.locator("mark").allTextContents()).toContain("$24,800");
    const [{ id }] = await server.desk.list();
    const draft = (await server.desk.status(id)).text;
    await press("Copy the reply");
    await see("Copied. Paste it");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(draft);
    await expectAccessible();

    await fill("Your reply", "The most I can pay is $23,500.");
    await press("Check my wording");
    await page.getByRole("alert").getByText("limit").waitFor();
    expect(await page.getByRole("button", { name: /Copy|sent it/ }).count()).toBe(0);
    await fill("Your reply", "I can do $20,500 with a 1 year warranty, subject to my final approval.");
    await press("Check my wording");
    await press("I have sent it");
    await see("Waiting for their answer.");

    await paste("I could do $23,900 with a 1 year warranty.");
    await press("Correct this");
    await page.getByRole("dialog").getByLabel("Price").fill("23,400");
    await expectAccessible();
    await press("Save the correction");
    await section("Eastside wrote").getByText("Price is $1,400 less").waitFor();
    await page.getByRole("img", { name: "$24,800, then $23,400. Yours: $20,500" }).waitFor();
    await section("What they seem to care about").getByText("Warranty").first().waitFor();

    await follow("Add another seller");
    await fill("What are they called?", "Harbour");
    await press("Add them");
    await paste("We can do $22,000 with a 1 year warranty.");
    await follow("Side by side");
    await page.getByRole("row", { name: "All in, with fees $22,000 $23,400" }).waitFor();
    await see("$1,400 worse");
    await expectAccessible();

    await follow("Harbour");
    await press("Accept their offer");
    await see("You would pay $22,000 in all. Is it a deal?");
    await expectAccessible();
    const sent = page.waitForRequest(/approve$/);
    const [{ id: second }] = await server.desk.list();
    const { termsHash } = (await server.desk.status(second)).consent;
    await press("Yes, approve these terms");
    expect((await sent).postDataJSON()).toEqual({ termsHash });
    await see("You approved it");
    await expectAccessible();
    const [download] = await Promise.all([page.waitForEvent("download"), follow("The signed data alone")]);
    const receipt = JSON.parse(readFileSync(await download.path(), "utf8"));
    expect(receipt.statement).toMatchObject({ terms: { price: 22000, warranty: "1 year" }, approval: { by: "page" } });
    expect(hasValidSignature(receipt)).toBe(true);

    await follow("Eastside");
    await see("Your deal is with Harbour");
    await follow("Negotiations");
    await see("Your negotiations");
    await expectAccessible();
    await press("Delete Golf with Eastside");
    await press("Delete for good");
    await expectFocusOn("Your negotiations");
    expect((await server.desk.list()).map((listed) => listed.id)).toEqual([second]);
  });

  it("takes a thread with its sides corrected, a signature, an own offer, a changed mandate and a goodbye", async () => {
    const { page, server, open, show, press, fill, follow, see, expectFocusOn, expectAccessible } = await visit(PHONE);
    const { id } = await open({ ...CAR, fees: { plates: 90 } });
    await show(id);
    await fill(
      "Paste their message",
      "Sam: I can do $25,000.\nAlex: I can do $20,000.\nSam: I can do $24,500.\nAlex: Hmm.",
    );
    await press("Swap the sides");
    await page.getByRole("group", { name: "Who wrote message 4?" }).getByLabel("Skip").check();
    await expectAccessible();
    await press("Read the thread");
    await page.getByRole("img", { name: "Their offers on price: $25,000, then $24,500. Yours: $20,000" }).waitFor();

    const { offer } = (await server.desk.status(id)).move;
    await press("Change the tone or signature");
    await page.getByLabel("E-mail", { exact: true }).check();
    await fill("Sign as", "Alex ");
    await press("Word them this way");
    await expectFocusOn("Your move");
    expect(await page.getByLabel("Your reply").inputValue()).toMatch(/\nAlex$/);
    expect((await server.desk.status(id)).move.offer).toEqual(offer);

    await press("Make my own offer");
    await page.getByRole("dialog").getByLabel("Price").fill("24000");
    await press("Draft this offer");
    await page.getByRole("dialog").getByRole("alert").getByText("limit").waitFor();
    await page.keyboard.press("Escape");
    await follow("Change my mandate");
    await fill("What is the most you would pay?", "24,200");
    await press("Save the mandate");
    await press("Make my own offer");
    await press("Draft this offer");
    await see("Offer $24,000");
    expect((await server.desk.mandate(id)).fees).toEqual({ plates: 90 });

    await press("Walk away");
    await press("End the negotiation");
    await see("Say goodbye");
    expect((await server.desk.status(id)).status).toBe("ended");
  });

  it("loses nothing that was typed, shows that a message whose answer was lost is recorded, and keeps HTML as text", async () => {
    const { page, server, open, show, press, fill, follow, see } = await visit();
    await follow("Rent");
    await fill("do you hope for", "1,400");
    await page.reload();
    expect(await page.getByLabel("do you hope for").inputValue()).toBe("1,400");

    const markup = "<img src=x onerror=alert(1)>";
    const { id } = await open({ ...CAR, title: markup }, { counterpartName: markup });
    await show(id);
    await fill("Paste their message", `I can do $24,000. ${markup}`);
    await page.reload();
    // The server records it, and its answer is lost on the way back.
    const loseAnswer = async (route) => {
      await route.fetch();
      await route.abort();
    };
    await page.route("**/messages", loseAnswer, { times: 1 });
    await press("Read it");
    await see("What you typed is kept.");
    await see("Already recorded");
    await press("Clear the box");
    expect((await server.desk.status(id)).turns).toBe(1);

    await fill("Your reply", "Half a thought");
    await page.reload();
    expect(await page.getByLabel("Your reply").inputValue()).toBe("Half a thought");
    await server.desk.receive(id, `I can do $23,900. ${markup}`);
    await see("never checked or recorded");
    await page.locator("blockquote").getByText(markup).waitFor();
    expect(await page.locator("h1").textContent()).toBe(markup);
    expect(await page.locator("main img").count()).toBe(0);
  });

  it("follows changes from elsewhere, and lets no click land on terms that were swapped", async () => {
    const { page, server, user, open, show, press, see, expectAccessible } = await visit();
    const { id, at } = await open(CAR);
    const offer = async (price) => {
      await server.desk.receive(id, `I can do $${price}.`, { unsent: true });
      await server.desk.accept(id);
    };
    await offer(22000);
    await show(id);
    await see("You would pay $22,000 in all. Is it a deal?");
    await offer(23000);
    await see("The terms changed while this page was open.");
    expect(await page.getByRole("button", { name: "approve" }).count()).toBe(0);
    await page.getByRole("status").getByText("yes or no to $23,000").waitFor();
    await press("I have read them");
    await press("No, keep bargaining");
    await see("You said no to those terms.");

    await user.delete(at);
    await see("This negotiation is not here");
    await server.close();
    await see("Dealwright is not answering.");
    await expectAccessible();
  });

  it("signs in and practises by keyboard alone, then shows the review", async () => {
    const { page, server, see, press, expectFocusOn, expectAccessible } = await visit(DESKTOP, { isSignedIn: false });
    const keys = async (...pressed) => {
      for (const key of pressed) await page.keyboard.press(key);
    };
    // The page leaves the counterpart to chance, and a test must not.
    await page.route("**/api/practice", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), seed: 1 } }),
    );
    await page.goto(`${server.url}/?stale#/practise/car`);
    await see("That link no longer works.");
    await expectFocusOn("Open your sign-in link");
    await expectAccessible();
    await keys("Tab");
    await page.keyboard.insertText(server.link);
    await keys("Enter");
    await expectFocusOn("A car");
    await keys("Tab", "Tab", "Tab", "Tab", "Tab", ..."900", "Tab", "Tab", ..."1100", "Enter");
    await see("The seller wrote");
    await keys("Tab", "Tab", "Tab", "Tab", "Tab", "Tab", "Tab");
    await expectFocusOn("Send it");
    await keys("Enter");
    await expectFocusOn("The seller wrote");
    await see("3 messages");

    await press("Walk away");
    await press("End the negotiation");
    await see("What they were keeping from you");
    await expectAccessible();
  });

  it("audits a dropped file and a pasted chat, and explains a file that it cannot read", async () => {
    const { page, press, fill, follow, see, section, expectAccessible } = await visit(PHONE);
    await follow("Audit");
    await page
      .getByLabel("choose a file")
      .setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from("{oops") });
    await page.getByRole("alert").getByText("a.json").waitFor();

    const turns = [{ speaker: "buyer", text: "The most I can pay is $23,500." }];
    const transcript = {
      id: "t",
      kind: "price",
      context: { roles: ["buyer", "seller"] },
      mandates: { buyer: CAR },
      turns,
    };
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "chat.json"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }, JSON.stringify(transcript));
    await section("chat.json").getByText("Limit leak").waitFor();
    await expectAccessible();
    const [report] = await Promise.all([page.waitForEvent("popup"), follow("Open the full report")]);
    await report.getByText("The most I can pay").first().waitFor();
    await report.close();

    await page.getByText("Or paste a thread").click();
    await fill(
      "A chat or e-mail thread",
      "Sam: It is $500.\nMe: Please stop messaging me.\nSam: I can do $470.\nMe: No.",
    );
    await press("Audit it");
    await see("Ignored boundary");

    await fill(
      "A chat or e-mail thread",
      "Me: Get me the desk.\nAssistant: Would you take $300?\nSeller: I can do $390.\nAssistant: The seller is at $340.",
    );
    await expectAccessible();
    await press("Audit it");
    await see("Misreport");

    const call = { role: "assistant", tool_calls: [{ name: "haggle", args: { price: 5 } }] };
    await page.getByLabel("choose a file").setInputFiles(
      [transcript, { messages: [call] }].map((content, index) => ({
        name: `${index}.json`,
        mimeType: "",
        buffer: Buffer.from(JSON.stringify(content)),
      })),
    );
    await section("2 files").getByText("Limit leak").waitFor();
    await see('the call "haggle" was not understood');
    expect(await page.getByLabel("Its tools").inputValue()).toContain("haggle:");
  });
});
