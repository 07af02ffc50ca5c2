import { writeFileSync } from "node:fs";
import { packageFile } from "../src/formats/package-files.ts";
import { generatedFiles } from "./generated-files.ts";

for (const [path, text] of Object.entries(await generatedFiles())) writeFileSync(packageFile(path), text);
