import { writeFileSync } from "node:fs";
import { packageFile } from "../src/formats/package-files.ts";
import { jsonSchemas } from "./json-schemas.ts";

for (const [name, text] of Object.entries(jsonSchemas())) writeFileSync(packageFile("schemas", name), text);
