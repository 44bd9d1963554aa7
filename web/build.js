// Bundles the browser's code into web/public. With --check it writes nothing, and fails if a bundle is out of date.

import { readFile, writeFile } from "node:fs/promises";
import { brotliCompressSync, brotliDecompressSync } from "node:zlib";
import { build, transform } from "esbuild";
import { minify } from "terser";

// A shop's page loads classic scripts, and easefit's own pages load modules.
const BUNDLES = [
  ["easefit", "web/widget/element.tsx", "iife"],
  ["shopify/theme", "web/shopify/theme.ts", "iife"],
  ["photos", "web/photos/photos.tsx", "esm"],
  ["console/main", "web/console/main.tsx", "esm"],
  ["demo/shop", "web/demo/shop.tsx", "esm"],
];
const target = ["chrome105", "firefox121", "safari16.4"];

// The widget adopts its style sheet from a string, which a content security policy allows.
const cssAsText = {
  name: "css-as-text",
  setup: ({ onLoad }) =>
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path, "utf8"), { loader: "css", minify: true, target });
      return { contents: code, loader: "text" };
    }),
};

const preamble = "/* Built by `npm run build`. It may include Preact: MIT licence, (c) Jason Miller. */";
const consolePreamble = "/* It includes Papa Parse: MIT licence, (c) Matthew Holt. */\n";

async function bundle(entry, format) {
  const { outputFiles } = await build({
    format,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target,
    charset: "utf8",
    tsconfigRaw: { compilerOptions: { jsxFactory: "h", jsxFragmentFactory: "Fragment" } },
    inject: entry.endsWith(".tsx") ? ["web/base/jsx.ts"] : [],
    plugins: [cssAsText],
  });
  const { text } = outputFiles[0];
  // A second minifier takes another 3% off what a shop's page downloads.
  const { code } = format === "iife" ? await minify(text, { ecma: 2020, compress: { passes: 2 } }) : { code: text };
  return `${preamble}\n${entry.startsWith("web/console/") ? consolePreamble : ""}${code}`;
}

/** Brotli's bytes differ between versions of Node, so files are compared by what they hold. */
async function save(path, text, pack = String, unpack = String) {
  const held = await readFile(path).then(unpack, () => "");
  if (String(held) === text) return;
  if (!process.argv.includes("--check")) return writeFile(path, pack(text));
  console.error(`${path} is out of date. Run: npm run build`);
  process.exitCode = 1;
}

for (const [name, entry, format] of BUNDLES) {
  const text = await bundle(entry, format);
  await save(`web/public/${name}.js`, text);
  // Python has no Brotli of its own, so the server sends these as they are.
  if (format === "iife") await save(`web/public/${name}.js.br`, text, brotliCompressSync, brotliDecompressSync);
}
