// Writes the one-file module that the service serves at /sdk/signalbox.js, or checks it with --check.
// That file is committed, so that running and packaging the service need no Node.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const check = process.argv.includes("--check");
const { outputFiles = [] } = buildSync({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["src/index.ts"],
  outfile: "../../api-service/src/signalbox_api/http/sdk/signalbox.js",
  bundle: true,
  format: "esm",
  target: "es2022",
  banner: { js: "// The Signalbox SDK (MIT). Built from clients/typescript by `npm run bundle`." },
  write: !check,
});
for (const { path, text } of outputFiles) {
  if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run \`npm run bundle\` in clients/typescript.`);
    process.exitCode = 1;
  }
}
