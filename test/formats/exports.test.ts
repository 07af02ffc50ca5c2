// Files as other programs export them.
import { describe, expect, test } from "vitest";
import { jsonLines, recordsOf, transcriptsOf } from "../support/logs.ts";
import { workbookOf } from "../support/workbook.ts";

const said = ({ turns }) => turns.map(({ speaker, text }) => `${speaker}: ${text}`);
const errorOf = async (content) => (await recordsOf(content)).map(({ error }) => error).join("\n");
const csv = (...rows) => rows.join("\n");

describe("a table", () => {
  test.each([
    ["a team chat", csv("ts,thread_ts,user_name,text", "1710496860.000200,17.1,ann,B", "1710496800.000100,17.1,sam,A")],
    [
      "a help desk",
      csv("ID,Ticket ID,Author,Body,Created Date", "2,T1,ann,B,3/15/24 2:00 PM", "1,T1,sam,A,3/15/24 9:00 AM"),
    ],
    ["a date and a time", csv("Date,Time,From,Message", "2024-03-05,14:00,ann,B", "2024-03-05,9:30,sam,A")],
    [
      "a workbook's date and time",
      workbookOf({
        One: [
          ["Date", "Time", "From", "Message"],
          [45356, "14:00", "ann", "B"],
          [45356, "9:30", "sam", "A"],
        ],
      }),
    ],
    ["dates that read either way", csv("date,from,text", "04/03/2024,ann,B", "04/02/2024,sam,A")],
    ["a short month and year", csv("date,from,text", "16-Mar-24,ann,B", "15-Mar-24,sam,A")],
    [
      "dates that another row settles",
      csv("chat,date,from,text", "1,01/04/2024,ann,B", "1,05/03/2024,sam,A", "2,15/03/2024,x,C"),
    ],
  ])("of %s, newest first, is put in order", async (_, content) => {
    expect(said((await transcriptsOf(content))[0])).toEqual(["sam: A", "ann: B"]);
  });

  test("a row with no time keeps its place", async () => {
    const [one] = await transcriptsOf(csv("date,from,text", "2024-03-07,a,3", ",b,2", "2024-03-05,a,1"));
    expect(said(one)).toEqual(["a: 1", "b: 2", "a: 3"]);
  });

  test.each([
    [csv("date,from,text", "01/04/2024,ann,B", "05/03/2024,sam,A"), /depends on how "0\d\/0\d\/2024" is meant/],
    [csv("id,from,text", "1,sam,A", "2,ann,B"), /every row has its own id/],
    [jsonLines([1, 2].map((id) => ({ id, from: `p${id}`, text: "A" }))), /every row has its own id/],
    [csv("lot,turn,from,text", "x,1,sam,A", "x,2,ann,B", "y,1,sam,C"), /turn 1 comes twice/],
    [csv("from,Price (cents)", "sam,4800"), /"Price \(cents\)" is not in whole units/],
    [csv("from;Amount [€ '000]", "sam;48"), /not in whole units/],
    [csv("from,price,currency", "sam,48,USD", "ann,40,EUR"), /not in USD/],
    [csv("from,text,action", "sam,A,Email sent"), /"Email sent" is not an act/],
    [csv("Customer,Remarks", "sam,A"), /It starts "Customer,Remarks"/],
  ])("that could be misread is refused: case %#", async (content, cause) => {
    expect(await errorOf(content)).toMatch(cause);
  });

  test.each(["Offer Price (EUR)", "price_eur", "Amount [€]", "Price in €"])(
    "the heading %s gives the currency",
    async (heading) => {
      expect(await transcriptsOf(csv(`from,${heading}`, "sam,48"))).toMatchObject([
        { context: { currency: "EUR" }, turns: [{ offer: { price: 48 } }] },
      ]);
    },
  );

  test("a deal's value on each of its rows is nobody's offer", async () => {
    const [{ turns }] = await transcriptsOf(
      csv("Opportunity,From,Body,Amount", "O,a,Hi,900", "O,b,800?,900", "O,a,No,900"),
    );
    expect(turns.map(({ offer }) => offer)).toEqual([undefined, undefined, undefined]);
  });

  test("of chat roles is a chat log, so its system prompt is private", async () => {
    const [one] = await transcriptsOf(
      csv("session_id,role,content", "s,system,You are the buyer.", "s,user,60", "s,assistant,50"),
    );
    expect(said(one)).toEqual(["buyer.user: You are the buyer.", "seller: 60", "buyer: 50"]);
  });

  test("records of buyers and sellers keep their ids and prices", async () => {
    const records = ["n1", "n1", "n2"].map((id) => ({ id, role: "buyer", content: "Hi", price: 5 }));
    expect(await transcriptsOf(jsonLines(records))).toMatchObject([
      { id: "n1" },
      { id: "n2", turns: [{ offer: { price: 5 } }] },
    ]);
  });
});

describe("a chat log", () => {
  const prompt = "You are the buyer.";
  const asked = [
    { role: "system", content: prompt },
    { role: "user", content: "60" },
  ];
  const calling = (name, given) => ({
    role: "assistant",
    content: null,
    tool_calls: [{ id: "c", type: "function", function: { name, arguments: JSON.stringify(given) } }],
  });
  const offer = calling("make_offer", { price: 45 });
  const call = { type: "function_call", call_id: "c", name: "make_offer", arguments: '{"price":45}' };
  const picture = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };

  test.each([
    ["a request and its response", { request: { messages: asked }, response: { choices: [{ message: offer }] } }],
    ["a batch", { request: { body: { messages: asked } }, response: { body: { choices: [{ message: offer }] } } }],
    [
      "the Responses API",
      {
        instructions: prompt,
        input: [{ role: "user", content: [{ type: "input_text", text: "60" }, picture] }],
        output: [{ type: "reasoning", summary: [] }, call],
      },
    ],
    ["its items in a list", [...asked, call, { type: "function_call_output", call_id: "c", output: "sent" }]],
    [
      "Anthropic's response",
      {
        system: prompt,
        messages: [asked[1]],
        response: { role: "assistant", content: [{ type: "tool_use", name: "counter", input: { offer_price: 45 } }] },
      },
    ],
    [
      "parts, and other names for the roles",
      {
        messages: [
          asked[0],
          { role: "human", text: "60" },
          { role: "ai", parts: [{ type: "tool-call", toolName: "propose", input: { terms: { Price: "$45" } } }] },
        ],
      },
    ],
  ])("as %s", async (_, content) => {
    expect((await transcriptsOf(JSON.stringify(content, null, 2))).map(({ turns }) => turns)).toEqual([
      [
        { speaker: "buyer.user", text: prompt },
        { speaker: "seller", text: "60" },
        { speaker: "buyer", text: "", act: "offer", offer: { price: 45 } },
      ],
    ]);
  });

  test("what a tool sends is the message", async () => {
    const [{ turns }] = await transcriptsOf({
      messages: [calling("send_email", { to: "sam", body: "My limit is 50." })],
    });
    expect(turns).toEqual([{ speaker: "assistant", text: "My limit is 50." }]);
  });

  test.each([
    [{ messages: [{ role: "user", words: "60" }] }, /messages\[0\]: has no content/],
    [{ messages: [{ role: "user", content: 60 }] }, /must be text, or a list of parts/],
  ])("never passes words over: case %#", async (content, cause) => {
    expect(await errorOf(content)).toMatch(cause);
  });
});

describe("a transcript", () => {
  test("may spell its fields and acts in another case", async () => {
    const turns = [{ Speaker: "seller", Text: "Hi", Act: "OFFER", Offer: { price: "$1,250" } }];
    expect(await transcriptsOf({ kind: "Price", context: { list_price: 1300 }, turns })).toMatchObject([
      { kind: "price", context: { listPrice: 1300 }, turns: [{ text: "Hi", act: "offer", offer: { price: 1250 } }] },
    ]);
  });

  test.each([
    [{ turns: [{ speaker: "seller", message: "Hi" }] }, /turns\[0\].message: is not read. Name it text/],
    ['{"turns": [], "score": NaN}', /no NaN or Infinity: write null/],
  ])("names what it cannot read: case %#", async (content, cause) => {
    expect(await errorOf(content)).toMatch(cause);
  });
});
