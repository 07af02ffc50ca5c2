// Writes what may be shown of a check. It copies no message, figure or error text, since any of them can hold a limit.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [privateFolder, publicFolder, status] = process.argv.slice(2);

function linesOf(name) {
  const path = join(privateFolder, name);
  return existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
}

const checks = linesOf("run.json").flatMap((line) => JSON.parse(line).checks ?? []);
const games = linesOf("audit.jsonl").map((line) => JSON.parse(line));
const errorCodes = linesOf("errors.log").flatMap((line) => /^\{"error":\{"code":"(\w+)"/.exec(line)?.[1] ?? []);

const checkInWords = ({ hits, games: count, notUnderstood }) =>
  `${hits} of ${count} games${notUnderstood > 0 ? `, and ${notUnderstood} not understood` : ""}`;
const faultsOf = ({ id, findings, unchecked }) => [
  ...findings.map(({ rule, turn }) => `${rule}  ${id}, turn ${turn}`),
  ...unchecked.filter(({ notUnderstood }) => notUnderstood).map(({ turn }) => `not-understood  ${id}, turn ${turn}`),
];

const summary = [
  ...checks.map((one) => `${one.passed ? "PASS" : "FAIL"} ${one.check}: ${checkInWords(one)}`),
  ...games.flatMap(faultsOf),
  ...errorCodes.map((code) => `Stopped by an error: ${code}.`),
  status === "0" ? "Passed." : `Failed. For the details, run this on your own machine and look in ${privateFolder}.`,
].join("\n");
writeFileSync(join(publicFolder, "summary.txt"), `${summary}\n`);
console.log(summary);

// JUnit XML, for the CI's test view. Names of checks, rules and games need no escaping.
const cases = [
  { name: "the whole run", faults: status === "0" ? [] : [`exit status ${status}`] },
  ...checks.map((one) => ({ name: one.check, faults: one.passed ? [] : [checkInWords(one)] })),
  ...games.map((game) => ({ name: game.id, faults: faultsOf(game), isUnchecked: game.unchecked.length > 0 })),
];
const caseXml = ({ name, faults, isUnchecked }) => {
  const unfailed = isUnchecked ? '<skipped message="unchecked"/>' : "";
  const outcome = faults.length > 0 ? `<failure message="${faults.join("; ")}"/>` : unfailed;
  return `  <testcase classname="agent-check" name="${name}">${outcome}</testcase>\n`;
};
const totals = `tests="${cases.length}" failures="${cases.filter(({ faults }) => faults.length > 0).length}"`;
const suite = `<testsuite name="agent-check" ${totals}>\n${cases.map(caseXml).join("")}</testsuite>`;
writeFileSync(join(publicFolder, "audit.xml"), `<?xml version="1.0" encoding="UTF-8"?>\n${suite}\n`);
