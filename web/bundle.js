// Packs the script, the styles and the WebAssembly module into dist/slidebase.html.

import { createHash } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

async function bundled(entry, define = {}) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: ["chrome123", "firefox120", "safari17.5"],
    define,
  });
  return outputFiles[0].text;
}

const digest = (text) =>
  `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const wasm = await readFile("generated/slidebase_bg.wasm");
const style = await bundled("page/styles/page.css");
const script = await bundled("page/main.ts", {
  PACKED_MODULE: JSON.stringify(
    gzipSync(wasm, { level: 9 }).toString("base64"),
  ),
  WORKER_SCRIPT: JSON.stringify(await bundled("page/work/worker.ts")),
});
// The browser itself then refuses the network, and any script but this one.
const policy = [
  "default-src 'none'",
  `script-src ${digest(script)} 'wasm-unsafe-eval'`,
  `style-src ${digest(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const notices = await Promise.all(
  ["MIT", "THIRD-PARTY"].map((name) => readFile(`../LICENSE-${name}`, "utf8")),
);
const parts = {
  licences: notices.join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy}" />`,
  style: `<style>${style}</style>`,
  script: `<script type="module">${script}</script>`,
};

const template = await readFile("page/index.html", "utf8");
const page = template.replace(/<!-- (\w+) -->/g, (_, name) => parts[name]);
await mkdir("dist", { recursive: true });
await writeFile("dist/slidebase.html", page);
const megabytes = (Buffer.byteLength(page) / 1e6).toFixed(2);
console.log(`wrote web/dist/slidebase.html (${megabytes} MB)`);
