// Lists the lines that cannot be used.   npx tsx training/statements/check.ts FILE...
import { messagesIn } from "./messages.ts";

const files = process.argv.slice(2).map(messagesIn);
const problems = files.flatMap((file) => file.problems);
for (const problem of problems) console.log(problem);
console.log(`${files.flatMap((file) => file.messages).length} messages, ${problems.length} problems`);
process.exitCode = problems.length > 0 ? 1 : 0;
