// Usage: node web/build.js OUTDIR
// Bundles the client and writes OUTDIR/embedded.cpp, which defines what gateway/site/embedded.h declares.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build } from "esbuild";

const WEB_FOLDER = dirname(fileURLToPath(import.meta.url));
const CONTENT_TYPES = {
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

/**
 * esbuild makes a chunk for each set of lazy imports that shares some code, which would cut the first load into a dozen
 * files. With every lazy import depending on all of the first load, that stays one file.
 */
const wholeFirstLoad = {
  name: "whole-first-load",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "lazy", path: relative(WEB_FOLDER, join(resolveDir, path)) } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./src/main.tsx"; export * from "./${path}";`,
      resolveDir: WEB_FOLDER,
    }));
  },
};

async function bundle() {
  const { outputFiles, metafile } = await build({
    absWorkingDir: WEB_FOLDER,
    entryPoints: ["src/main.tsx", "images/icon.svg", "images/preview.png"],
    loader: { ".svg": "copy", ".png": "copy" },
    outdir: "assets",
    entryNames: "[name]-[hash]",
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: ["es2020", "safari15"],
    plugins: [wholeFirstLoad],
    metafile: true,
    write: false,
    logLevel: "warning",
  });
  const outputs = Object.entries(metafile.outputs);
  const outputOf = (source) =>
    outputs.find(([, { entryPoint, inputs }]) => (entryPoint ?? Object.keys(inputs)[0]) === source);
  const [script, { cssBundle, imports }] = outputOf("src/main.tsx");
  const preloads = imports.filter(({ kind }) => kind === "import-statement");
  const links = {
    script,
    style: cssBundle,
    icon: outputOf("images/icon.svg")[0],
    preview: outputOf("images/preview.png")[0],
    preloads: preloads.map(({ path }) => `<link rel="modulepreload" href="${path}">`).join("\n"),
  };
  const assets = outputFiles
    .map(({ path, contents }) => ({ path: `assets/${basename(path)}`, bytes: Buffer.from(contents) }))
    // The main style sheet already holds those of the lazy chunks.
    .filter(({ path }) => extname(path) !== ".css" || path === cssBundle);
  return { assets, links };
}

function stringView(bytes) {
  const escaped = bytes
    .toString("latin1")
    .replace(/[^ -~]|["\\?]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `{"${escaped}", ${bytes.length}}`;
}

function assetDefinition({ path, bytes }) {
  const compressed = extname(path) === ".png" ? [] : [gzipSync(bytes, { level: 9 }), brotliCompressSync(bytes)];
  return `{"/${path}", "${CONTENT_TYPES[extname(path)]}",\n${[bytes, ...compressed].map(stringView).join(",\n")}}`;
}

const outputFolder = process.argv[2];
if (!outputFolder) {
  console.error("usage: node web/build.js OUTDIR");
  process.exit(2);
}
const { assets, links } = await bundle();
// The gateway fills the slots that are left.
const shell = readFileSync(join(WEB_FOLDER, "shell.html"), "utf8").replace(
  /{{(\w+)}}/g,
  (slot, name) => links[name] ?? slot,
);
mkdirSync(outputFolder, { recursive: true });
writeFileSync(
  join(outputFolder, "embedded.cpp"),
  `// Written by web/build.js.
#include "gateway/site/embedded.h"
namespace plenum::site {
constexpr Asset assets[] = {${assets.map(assetDefinition).join(",\n")}};
std::span<const Asset> embedded_assets() { return assets; }
std::string_view embedded_shell() { return ${stringView(Buffer.from(shell))}; }
}
`,
);
