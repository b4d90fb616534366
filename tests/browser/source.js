// Loads one of the client's modules that needs no page.
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "../system/harness.js";

export async function importSource(path) {
  const { outputFiles } = await build({
    entryPoints: [join(root, "web/src", path)],
    bundle: true,
    format: "esm",
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
