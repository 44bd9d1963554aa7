// Bundles the browser's code into web/public. With --check it writes nothing, and fails if a bundle is out of date.

import { readFile, writeFile } from "node:fs/promises";
import { build, transform } from "esbuild";

// A shop's page loads classic scripts, and easefit's own pages load modules.
const BUNDLES = [
  ["easefit", "web/widget/element.tsx", "iife"],
  ["shopify/theme", "web/shopify/theme.ts", "iife"],
  ["photos", "web/photos/photos.tsx", "esm"],
  ["console/main", "web/console/main.js", "esm"],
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

const bundle = ([name, entry, format]) =>
  build({
    format,
    entryPoints: { [name]: entry },
    outdir: "web/public",
    bundle: true,
    minify: true,
    write: false,
    target,
    charset: "utf8",
    tsconfigRaw: { compilerOptions: { jsxFactory: "h", jsxFragmentFactory: "Fragment" } },
    inject: entry.endsWith(".tsx") ? ["web/base/jsx.ts"] : [],
    plugins: [cssAsText],
    banner: { js: "/* Built by `npm run build`. It may include Preact: MIT licence, (c) Jason Miller. */" },
  });
const results = await Promise.all(BUNDLES.map(bundle));
for (const { path, text } of results.flatMap(({ outputFiles }) => outputFiles)) {
  if (!process.argv.includes("--check")) await writeFile(path, text);
  else if (text !== (await readFile(path, "utf8"))) {
    console.error(`${path} is out of date. Run: npm run build`);
    process.exitCode = 1;
  }
}
