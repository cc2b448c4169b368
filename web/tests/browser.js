// Chromium, with the page opened from disk.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const PAGE = new URL("../dist/slidebase.html", import.meta.url);

export function launch() {
  const name = process.env.CHROMIUM ?? "chromium-headless-shell";
  const folders = process.env.PATH.split(delimiter);
  const executablePath = [name, ...folders.map((it) => join(it, name))].find(
    existsSync,
  );
  if (!executablePath)
    throw new Error(
      "install chromium-headless-shell, or set CHROMIUM to a Chromium's path",
    );
  return chromium.launch({ executablePath });
}

export function link(parts = {}) {
  return `${PAGE}#${new URLSearchParams(parts)}`;
}
