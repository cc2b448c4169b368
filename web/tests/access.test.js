// The page is small, shut off from the network, and usable at any size and by a screen reader.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";
import { PAGE } from "./browser.js";
import {
  cell,
  isInSight,
  openTab,
  pageTest,
  PHONE,
  press,
  shows,
} from "./page.js";

test("one small file, whose policy allows no host", () => {
  const html = readFileSync(PAGE);
  assert.ok(html.length <= 2_500_000);
  const [, policy] = html
    .toString()
    .match(/Content-Security-Policy" content="(.*?)"/);
  assert.match(
    policy,
    /^default-src 'none'(; [a-z-]+( ('[^']+'|blob:|data:))+)+$/,
  );
});

async function audit(page) {
  const { violations } = await page.evaluate(() => window.axe.run());
  const places = violations.map(
    ({ id, nodes }) => `${id}: ${nodes.map((it) => it.target)}`,
  );
  assert.deepEqual(places, []);
  assert.ok(
    await page.evaluate(
      () => document.documentElement.scrollWidth <= innerWidth,
    ),
  );
}

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  pageTest(
    `every tab, ${colorScheme} and ${width} wide`,
    {},
    async (page) => {
      await page.evaluate(axe.source);
      await page.getByRole("switch").check();
      await press(page, "Solve optimally");
      await shows(page, "#solution", /optimal/);
      await press(page, "On to the end");
      await shows(page, "#distance", /: 0$/);
      await audit(page);

      await openTab(page, "Distances");
      await page.locator("#census").waitFor();
      await audit(page);

      await press(page, "Marbles");
      await shows(page, "#verdict", "");
      await openTab(page, "Set up");
      await page.fill("#goal", "nonsense");
      await press(page, "Play this");
      await cell(page, 0, "#start-board").click();
      await audit(page);

      await openTab(page, "Puzzle");
      await audit(page);

      await press(page, "Rush Hour");
      await openTab(page, "Set up");
      await cell(page, 0, "#start-board").click();
      await audit(page);

      await openTab(page, "Students");
      await press(page, "Write output.txt");
      await page.locator("#output").waitFor();
      await press(page, "Compare algorithms");
      await page.locator("#comparison").waitFor();
      await audit(page);
    },
    { colorScheme, viewport: { width, height: 800 } },
  );
}

pageTest(
  "a screen reader is told the cells and the moves",
  {},
  async (page) => {
    await page
      .getByRole("button", { name: "(2,1,2): 2, slides to the front" })
      .press("Enter");
    await shows(page, "#spoken", "Slid 2 to the front.");
    assert.equal(
      await page.getAttribute(":focus", "aria-label"),
      "(1,1,2): 2, slides back",
    );
    await page.keyboard.press("u");
    await shows(page, "#spoken", "At the start.");
  },
);

pageTest(
  "a phone shows the whole game at once, and what a button has done",
  {},
  async (page) => {
    const assertGameInSight = async () => {
      for (const part of ["#board", "#target", ".messages", "#controls"])
        assert.ok(await isInSight(page, part), part);
    };
    await assertGameInSight();
    await press(page, "Solve optimally");
    await shows(
      page,
      "#advice",
      "Found a route of 13 moves. Press ▷ to play it.",
    );
    await assertGameInSight();
    await press(page, "Next move");
    await shows(page, "#advice", "");

    await openTab(page, "Students");
    await press(page, "Write output.txt");
    await page.locator("#output").waitFor();
    await press(page, "Compare algorithms");
    await page.locator("#comparison").waitFor();
    assert.ok(await isInSight(page, "#trials tr"));
  },
  PHONE,
);

for (const puzzle of ["2x2x3", "3x3x3", "8x8"]) {
  pageTest(
    `the goal of the ${puzzle} can be read`,
    { puzzle },
    async (page) => {
      const size = await page.$eval("#target bdi", (it) =>
        parseFloat(getComputedStyle(it).fontSize),
      );
      assert.ok(size >= 12, `${size} px`);
    },
  );
}

pageTest(
  "long names stay on their tiles",
  { file: "size = [3, 1]\nhome = 'WWWWWWWWWWWWWWWW 漢字漢字漢字 _'" },
  async (page) => {
    const fits = (name) => name.offsetWidth <= name.parentElement.offsetWidth;
    for (const name of await page.locator("#board bdi").all())
      assert.ok(await name.evaluate(fits));
  },
);

pageTest(
  "large text does not overflow",
  {},
  async (page) => {
    const overflow = await page.evaluate(() => {
      document.documentElement.style.fontSize = "200%";
      return [
        ...document.querySelectorAll("header *, #controls *, [role=tab]"),
      ].filter((it) => it.getBoundingClientRect().right > screen.width).length;
    });
    assert.equal(overflow, 0);
  },
  PHONE,
);

pageTest("the licences of what it includes are there", {}, (page) =>
  shows(page, "footer pre", /wasm-bindgen \d[^]*Permission is hereby granted/),
);
