import { randomUUID } from "node:crypto";
import pg from "pg";
import { onTestFinished } from "vitest";

const serverUrl = process.env.DEALWRIGHT_TEST_POSTGRES;

/** Tests that need Postgres are skipped without one. `.ci/run` starts one, and fails on any skip. */
export const hasPostgres = Boolean(serverUrl);

async function administer(sql) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/** The address of an empty database that is dropped when the test ends. */
export async function scratchDatabase() {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await administer(`create database ${name}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}
