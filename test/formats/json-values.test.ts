import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { jsonValuesOf } from "../../src/formats/stream/json-values.ts";

const itemsOf = (text) => Readable.from(jsonValuesOf(Readable.from([text]), text)).toArray();

test.each([
  '{"model":"m","messages":[{"role":"user"},\n{"role":"assistant"}]}',
  '{"model":"m","messages":[\n{"role":"user"},\n{"role":"assistant"}\n]}',
])("one object with a message on each line is one record: %j", async (text) => {
  expect((await itemsOf(text)).map(({ value }) => value)).toEqual([JSON.parse(text)]);
});

test("a damaged first line spoils only itself", async () => {
  const [first, second] = await itemsOf('{"messages":[{"role":"us\n{"messages":[]}\n');
  expect(first.error).toMatch(/not valid JSON/);
  expect(second.value).toEqual({ messages: [] });
});
