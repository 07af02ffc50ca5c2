import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Command } from "commander";
import ts from "typescript";
import { buildProgram } from "../src/cli/program.ts";
import { packageFile } from "../src/formats/package-files.ts";
import { createGuard } from "../src/library/guard.ts";
import { openDesk } from "../src/library/index.ts";
import { startServer } from "../src/server/server.ts";

export const SURFACE_FILE = packageFile("test", "fixtures", "released", "surface.json");

export function releasedSurface(): string[] {
  return JSON.parse(readFileSync(SURFACE_FILE, "utf8"));
}

/** Every name that an outside program can depend on, one a line. */
export async function currentSurface(): Promise<string[]> {
  const home = mkdtempSync(join(tmpdir(), "dealwright-surface-"));
  try {
    const { commands } = await buildProgram(() => true);
    const names = [...exportedNames(), ...commands.flatMap((command) => commandNames(command, "command"))];
    return [...names, ...(await methodNames(home)), ...(await servedNames(home))].sort();
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Types too, so they are read from the source. */
function exportedNames(): string[] {
  return ["index", "core", "guard", "arena"].flatMap((entry) => {
    const path = packageFile("src", "library", `${entry}.ts`);
    const { statements } = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest);
    return statements.flatMap(namesExportedBy).map((name) => `export ${entry} ${name}`);
  });
}

function namesExportedBy(statement: ts.Statement): string[] {
  if (ts.isExportDeclaration(statement)) {
    const clause = statement.exportClause;
    return clause && ts.isNamedExports(clause) ? clause.elements.map(({ name }) => name.text) : ["*"];
  }
  const isDeclaration =
    ts.isFunctionDeclaration(statement) || ts.isInterfaceDeclaration(statement) || ts.isTypeAliasDeclaration(statement);
  if (!isDeclaration || !statement.name) return [];
  return statement.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword) ? [statement.name.text] : [];
}

function commandNames(command: Command, path: string): string[] {
  const name = `${path} ${command.name()}`;
  return [
    name,
    ...command.registeredArguments.map((_, index) => `${name} argument ${index + 1}`),
    ...command.options.flatMap(({ short, long }) => [short, long].flatMap((flag) => (flag ? [`${name} ${flag}`] : []))),
    ...command.commands.flatMap((inner) => commandNames(inner, name)),
  ];
}

async function methodNames(home: string): Promise<string[]> {
  const desk = await openDesk({ home });
  const status = await desk.open({ role: "buyer", terms: { price: { prefer: "low" } } });
  await desk.close();
  return Object.entries({ Desk: desk, Guard: createGuard(desk), Status: status }).flatMap(([type, value]) =>
    Object.keys(value).map((key) => `member ${type}.${key}`),
  );
}

async function servedNames(home: string): Promise<string[]> {
  const { url, token, close } = await startServer({ home, port: 0 });
  const client = new Client({ name: "surface", version: "1" });
  try {
    const { paths } = (await (await fetch(`${url}/openapi.json`)).json()) as { paths: Record<string, object> };
    const requestInit = { headers: { authorization: `Bearer ${token}` } };
    await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
    const { tools } = await client.listTools();
    return [
      ...Object.entries(paths).flatMap(([path, methods]) =>
        Object.keys(methods).map((method) => `route ${method.toUpperCase()} ${path}`),
      ),
      ...tools.flatMap(({ name, inputSchema }) => [
        `tool ${name}`,
        ...Object.keys(inputSchema.properties ?? {}).map((key) => `tool ${name} ${key}`),
      ]),
    ];
  } finally {
    await client.close();
    await close();
  }
}
