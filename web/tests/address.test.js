// Links, reloading and Back; mangled links; and text that must stay text.

import assert from "node:assert/strict";
import { PAGE } from "./browser.js";
import { run } from "./command-line.js";
import {
  address,
  cell,
  drawn,
  eventually,
  openTab,
  pageTest,
  press,
  shows,
} from "./page.js";

pageTest("links in the documented format open", {}, async (page) => {
  for (const [hash, position] of [
    [
      "puzzle=3x3&goal=blank-last&start=1+2+3/4+5+6/_+7+8&moves=7+8&at=1",
      "1 2 3 4 5 6 7 _ 8",
    ],
    [
      "puzzle=marbles&goal=GRR/BB_/_GX&start=RR_/BB_/GGX&moves=(1,1):R:(1,3)",
      "_ R R B B _ G G X",
    ],
    ["file=size%3D[3,1]%0Ahome%3D'AB_'&moves=B", "A _ B"],
    ["moves=7+6", "_ 6 2 3 5 7 1 4"],
  ]) {
    await page.goto(`${PAGE}#${hash}`);
    await eventually(() => drawn(page), position);
    await shows(page, "#notice", "");
  }
});

pageTest("a reload, Back and Forward keep the game", {}, async (page) => {
  for (const key of "267u") await page.keyboard.press(key);
  const position = await drawn(page);
  assert.equal(
    page.url(),
    `${PAGE}#puzzle=minus-cube&goal=home&start=5+_/1+3/4+2/7+6&moves=2+6+7&at=2`,
  );
  await page.reload();
  await eventually(() => drawn(page), position);
  await shows(page, "#line", "267");
  await page.goBack();
  await eventually(() => drawn(page), "5 2 1 3 4 _ 7 6");
  await page.goForward();
  await eventually(() => drawn(page), position);
});

pageTest(
  "the address catches up with more changes than a browser allows",
  { moves: "7" },
  async (page) => {
    await page.evaluate(() => {
      history.replaceState = () => delete history.replaceState;
    });
    await press(page, "Undo");
    await eventually(async () => (await address(page)).at, "0");
  },
);

const WHOLE = {
  puzzle: "3x3",
  goal: "first-row",
  start: "123/456/_78",
  moves: "4 1",
};

for (const [field, wrong, message, form] of [
  ["puzzle", "3x", /unknown puzzle "3x"/, "Open"],
  ["goal", "first-ro", /did you mean "first-row"/, "Play this"],
  ["start", "123/456/_7", /expected 3 cells/, "Play this"],
  ["moves", "4 9", /9/, "Play this"],
]) {
  pageTest(
    `a link with a mangled ${field} is mended in place`,
    { ...WHOLE, [field]: wrong },
    async (page) => {
      await shows(page, `#${field}-message`, message);
      assert.equal(await page.inputValue(`#${field}`), wrong);
      assert.equal((await address(page))[field], wrong);
      await page.fill(`#${field}`, WHOLE[field]);
      await press(page, form);
      const { goal, start, moves } = await address(page);
      assert.deepEqual(
        [goal, start, moves],
        ["first-row", "1 2 3/4 5 6/_ 7 8", "4 1"],
      );
    },
  );
}

pageTest(
  "the other mistakes of a link are named",
  { ...WHOLE, at: "3" },
  async (page) => {
    await shows(page, "#moves-message", /from 0 to 2/);
    await page.goto(`${PAGE}#puzzle=3x3&strat=%E0%A4`);
    await shows(page, "#notice", /strat/);
  },
);

pageTest(
  "bad input gets the command line's message, and the game stays",
  { moves: "7 6" },
  async (page) => {
    const [url, position] = [page.url(), await drawn(page)];
    await openTab(page, "Set up");
    await page.fill("#start", "6 7/2 3/5 _/1 1");
    await press(page, "Play this");
    const message = await shows(page, "#start-message", /./);
    assert.ok(
      run("distance", "minus-cube", "6 7/2 3/5 _/1 1").stderr.endsWith(message),
      message,
    );

    await openTab(page, "Puzzle");
    await page.fill("#file", "size = [3, 2]\nwarp = true");
    await press(page, "Open the file");
    await shows(page, "#file-message", /line 2: .*"warp".*wrap/);
    assert.deepEqual([page.url(), await drawn(page)], [url, position]);
  },
);

const HOSTILE = `<img src>
name = "</title><script>alert(1)</script>"
description = "<img src=https://example.invalid/x onerror=alert(1)>"
size = [3, 2]
home = "<b> &amp <img>/L R _"
[goals]
"<svg onload=alert(1)>" = "? ? ?/? ? <b>"`;

pageTest("hostile names stay text", {}, async (page) => {
  const tags = () => page.locator("img, b, script, svg[onload]").count();
  const before = await tags();
  await openTab(page, "Puzzle");
  await page.fill("#file", HOSTILE);
  await press(page, "Open the file");
  await shows(page, "#title", "</title><script>alert(1)</script>");
  await shows(page, "#task", /^<img src=https/);
  await shows(page, "#file-notes", /<img src>/);
  await shows(page, "#least", /^[1-9]/);

  await openTab(page, "Set up");
  await page.fill("#start", "home");
  await press(page, "<svg onload=alert(1)>");
  await press(page, "Play this");
  await page.getByRole("switch").check();
  await shows(page, "#values", /<img> down/);
  await cell(page, 3).click();
  assert.equal(await tags(), before);
  await page.reload();
  await eventually(() => drawn(page), "<b> &amp <img> _ L R");
});
