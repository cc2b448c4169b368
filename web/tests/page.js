// What the tests do with a page. Each test fails if its page throws or asks for anything.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launch, link, PAGE } from "./browser.js";
import { eventually, PATIENCE_MILLISECONDS } from "./waiting.js";

export { eventually };

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
};

const phones = new WeakSet();
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Runs on a desktop and on a phone, unless the options choose a screen. */
export function pageTest(name, parts, body, options = {}) {
  screenTest(name, parts, body, options);
  if (!options.viewport)
    screenTest(`${name}, on a phone`, parts, body, { ...PHONE, ...options });
}

function screenTest(name, parts, body, options) {
  test(name, async () => {
    const context = await browser.newContext({
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    const [page, faults] = [await context.newPage(), []];
    if (options.hasTouch) phones.add(page);
    context.on("request", (request) => {
      const url = request.url();
      const isOwn = url.startsWith(PAGE.href) || /^(blob|data):/.test(url);
      if (!isOwn) faults.push(`asked for ${url}`);
    });
    page.on("pageerror", (error) => faults.push(error.stack));
    // This is also where the browser reports what the page's policy has refused.
    page.on(
      "console",
      (line) => line.type() === "error" && faults.push(line.text()),
    );
    try {
      await page.goto(link(parts));
      await page.locator("#board .cell").first().waitFor();
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const shows = (page, selector, expected) =>
  eventually(() => page.textContent(selector), expected);

/** A tap on a phone, and else a click. */
export const hit = (locator) =>
  phones.has(locator.page()) ? locator.tap() : locator.click();

export const press = (page, name) =>
  hit(page.getByRole("button", { name, exact: true }));

export const openTab = (page, name) => hit(page.getByRole("tab", { name }));

export const cell = (page, index, board = "#board") =>
  page.locator(`${board} .cell`).nth(index);

export async function address(page) {
  const hash = await page.evaluate(() => location.hash);
  return Object.fromEntries(new URLSearchParams(hash.slice(1)));
}

export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** By finger if the page has a touch screen, and else by mouse. */
export async function drag(page, ...points) {
  if (!phones.has(page)) {
    await page.mouse.move(...points[0]);
    await page.mouse.down();
    for (const point of points) await page.mouse.move(...point, { steps: 4 });
    return page.mouse.up();
  }
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: touchPoints.map(([x, y]) => ({ x, y })),
    });
  await touch("touchStart", points[0]);
  for (const point of points) await touch("touchMove", point);
  // A finger that is still moving when it lifts flings, and the next tap only stops that.
  await setTimeout(150);
  await touch("touchEnd");
}

export const isInSight = (page, selector) =>
  page.$eval(selector, (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });

export const rows = (page, selector) =>
  page.$$eval(`${selector} tr`, (all) =>
    all.map((row) => [...row.cells].map((it) => it.textContent)),
  );

/** The name that is drawn in each cell, judged by where the pieces are on the screen. */
export const drawn = (page, selector = "#board") =>
  page.$eval(selector, (board) => {
    const place = (it) => JSON.stringify(it.getBoundingClientRect());
    const pieces = [...board.querySelectorAll(".piece")];
    const at = (cell) => pieces.find((piece) => place(piece) === place(cell));
    const cells = [...board.querySelectorAll(".cell")];
    return cells.map((cell) => at(cell)?.textContent ?? "_").join(" ");
  });
