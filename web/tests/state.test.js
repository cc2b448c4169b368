// Nothing on the page is about another game, and nothing that was typed or found is lost.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { link, PAGE } from "./browser.js";
import { ask } from "./command-line.js";
import {
  address,
  cell,
  centre,
  DESKTOP,
  drag,
  drawn,
  eventually,
  hit,
  openTab,
  pageTest,
  PHONE,
  press,
  shows,
} from "./page.js";

const EASY = { puzzle: "3x3", start: "123/456/_78" };
const MARBLES = {
  puzzle: "marbles",
  goal: "GG_/BRB/_RX",
  start: "RR_/BB_/GGX",
};
const HARD = {
  puzzle: "6x6",
  start: ask("scramble", { puzzle: "6x6" }, "--seed", "1").position,
};
const FIFTEEN = "1 2 3 4/5 6 7 8/9 10 11 12/_ 13 14 15";

pageTest(
  "the goal that is pictured can be reached",
  { goal: "diagonals" },
  async (page) => {
    const goal = await drawn(page, "#target");
    assert.equal(
      ask("distance", { puzzle: "minus-cube", goal, start: "home" }).status,
      "solved",
    );
  },
);

pageTest(
  "after a playback, routes are counted from the start",
  { goal: "mirror" },
  async (page) => {
    await press(page, "Solve optimally");
    await shows(page, "#solution", /optimal/);
    await press(page, "On to the end");
    await press(page, "Count");
    await shows(page, "#count", "48 optimal routes from the start.");
  },
);

pageTest(
  "a new goal drops the old goal's route",
  { ...EASY, moves: "7 8" },
  async (page) => {
    await openTab(page, "Set up");
    await press(page, "blank-first");
    await press(page, "Play this");
    assert.equal((await address(page)).moves, undefined);
  },
);

pageTest(
  "a search does not appear beside another puzzle",
  HARD,
  async (page) => {
    await press(page, "Solve quickly");
    await press(page, "3×3");
    await setTimeout(1500);
    assert.equal(await page.textContent("#solution"), "");
    assert.ok(await page.isHidden("#job"));
  },
);

pageTest("help is remembered by a reload and by a link", EASY, async (page) => {
  await press(page, "Solve optimally");
  await shows(page, "#line", "78");
  await press(page, "On to the end");
  await page.reload();
  await shows(page, "#verdict", /with the solver/);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await shows(other, "#verdict", /with the solver/);
});

pageTest(
  "cancelling leaves a route, and asking again never gives a worse one",
  HARD,
  async (page) => {
    const solve = async (name, cancels) => {
      await press(page, name);
      if (cancels)
        await page.locator("#job-detail", { hasText: /cost/ }).waitFor();
      if (cancels) await page.keyboard.press("Escape");
      const text = await shows(page, "#solution", /A good route/);
      return text
        .match(/cost (\d+)\. No route costs less than (\d+)/)
        .slice(1)
        .map(Number);
    };
    await solve("Solve optimally", true);
    const [cost, bound] = await solve("Solve quickly");
    const [again, higher] = await solve("Solve optimally", true);
    assert.ok(again <= cost && higher >= bound);
    await page.reload();
    assert.ok((await solve("Solve optimally", true))[0] <= again);
  },
  DESKTOP,
);

pageTest(
  "a search that ends leaves the focus with whoever is typing",
  HARD,
  async (page) => {
    await press(page, "Solve quickly");
    await openTab(page, "Puzzle");
    await page.locator("#file").pressSequentially("#");
    await shows(page, "#solution", /A good route/);
    assert.equal(await page.getAttribute(":focus", "id"), "file");
  },
);

pageTest(
  "typing 13 slides tile 13, and 1 slides tile 1",
  { puzzle: "4x4", start: FIFTEEN },
  async (page) => {
    await page.keyboard.type("13");
    assert.equal((await address(page)).moves, "13");
    await page.keyboard.type("u1");
    await eventually(async () => (await address(page)).moves, "9 5 1");
  },
);

pageTest(
  "a finger scrolls over a board that is being set up, and an edit can be undone",
  EASY,
  async (page) => {
    await openTab(page, "Set up");
    const start = await page.inputValue("#start");
    const [top, bottom] = [0, 6].map((it) => cell(page, it, "#start-board"));
    await bottom.scrollIntoViewIfNeeded();
    await drag(page, await centre(bottom), await centre(top));
    assert.equal(await page.inputValue("#start"), start);
    await setTimeout(1000);
    for (const it of [top, bottom]) await hit(it);
    assert.equal(await page.inputValue("#start"), "_ 2 3/4 5 6/1 7 8");
    await press(page, "Undo the edit");
    assert.equal(await page.inputValue("#start"), start);
  },
  PHONE,
);

pageTest("drafts outlast Scramble, Back and a reload", EASY, async (page) => {
  const drafts = [
    ["Puzzle", "#file", "size = ["],
    ["Set up", "#goal", "1 2 ?"],
    ["Students", "#answer", "(1,1):R"],
    ["Students", "#input", "BFS\nno"],
  ];
  for (const [tab, field, text] of drafts) {
    await openTab(page, tab);
    await page.fill(field, text);
  }
  const { start } = await address(page);
  for (const upset of [
    () =>
      press(page, "Scramble").then(() =>
        eventually(async () => (await address(page)).start === start, false),
      ),
    () => page.goBack(),
    () => page.reload(),
  ]) {
    await upset();
    for (const [, field, text] of drafts)
      await eventually(() => page.inputValue(field), text);
  }
});

for (const button of ["Open it as 4x4", "4×4"]) {
  pageTest(
    `a 15-puzzle typed on the cube's page is opened by ${button}`,
    {},
    async (page) => {
      await openTab(page, "Set up");
      await page.fill("#start", FIFTEEN);
      await press(page, "Play this");
      await press(page, button);
      await shows(page, "#least", "3");
      assert.equal((await address(page)).start, FIFTEEN);
    },
  );
}

pageTest(
  "Back takes back one move after Undo or Next, and then leaves the game",
  {},
  async (page) => {
    await page.goto(link(EASY));
    await shows(page, "#least", "2");
    const back = async (played) => {
      await page.evaluate(() => history.back());
      await shows(page, "#played", played);
    };
    await page.keyboard.type("4125uu");
    await back("1");
    await page.keyboard.type("rrr");
    for (const played of "3210") await back(played);
    await page.evaluate(() => history.back());
    await shows(page, "#title", "The Minus Cube");
  },
);

pageTest("a marbles cell is blocked on both boards", MARBLES, async (page) => {
  await openTab(page, "Set up");
  await hit(cell(page, 5, "#start-board"));
  await press(page, "blocked");
  await press(page, "Play this");
  assert.deepEqual(await address(page), {
    puzzle: "marbles",
    goal: "GGB/BRX/_RX",
    start: "RR_/BBX/GGX",
  });
});

pageTest(
  "a mistake in the goal is blamed on the goal",
  MARBLES,
  async (page) => {
    await openTab(page, "Set up");
    await page.fill("#goal", "GG_/BRB/_XR");
    await press(page, "Play this");
    await shows(page, "#goal-message", /blocked/);
    await page.goto(link({ ...MARBLES, goal: "GG_/BRB/RRX" }));
    await shows(page, "#goal-message", /piece R/);
    await shows(page, "#start-message", "");
  },
);

pageTest(
  "moves are written in any notation, and counted in any metric",
  { ...EASY, moves: "7 8" },
  async (page) => {
    await page.selectOption("#notation", "blank-direction");
    await page.reload();
    await shows(page, "#line", "RR");
    await page.selectOption("#metric", "mtm");
    await shows(page, "#line", "R2");
    await shows(page, "#verdict", "Solved in 1 move. Score: 100%, optimal.");
    await press(page, "Undo");
    await press(page, "Hint");
    await shows(page, "#advice", "Hint: slide 8 left.");
    await hit(cell(page, 8));
    await page.reload();
    await shows(page, "#verdict", /^Solved in 1 move, with hints/);
  },
);

pageTest(
  "a copied link has moves only if asked, and survives a chat program",
  { puzzle: "3x3", goal: "blank-first", start: "125/348/67_" },
  async (page) => {
    const copied = async (button) => {
      await press(page, button);
      await shows(page, "#shared", /^Copied/);
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await press(page, "Solve optimally");
    await shows(page, "#line", "8521");
    assert.match(await copied("Copy link with moves"), /moves=8\+5\+2\+1/);
    const url = await copied("Copy link");
    assert.equal(
      url,
      `${PAGE}#puzzle=3x3&goal=blank-first&start=1+2+5/3+4+8/6+7+%5F`,
    );
    await page.goto(url);
    await shows(page, "#line", "");
    assert.equal(await drawn(page), "1 2 5 3 4 8 6 7 _");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest(
  "the focus shows after Enter, and keys work after a click on a tab",
  EASY,
  async (page) => {
    const outline = () =>
      page.$eval(
        ":focus",
        (it) => `${it.id} ${getComputedStyle(it).outlineStyle}`,
      );
    await page.press("#solve", "Enter");
    await eventually(outline, "board solid");
    await openTab(page, "Set up");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("8");
    await shows(page, "#played", "2");
    for (const name of ["Play this", "4×4"]) {
      await page.getByRole("button", { name }).press("Enter");
      await eventually(outline, "board solid");
    }
  },
  DESKTOP,
);

pageTest(
  "a won game's losing moves are marked",
  { ...EASY, moves: "4 4 7 5 5 8" },
  async (page) => {
    await shows(
      page,
      "#review",
      "2 marked moves lost 4 in all. Move 1 (4) loses 2; 7 is better.",
    );
    const marks = await page.$$eval("#line li", (all) =>
      all.map((it) => it.dataset.loses),
    );
    assert.deepEqual(marks, ["2", "", "", "2", "", ""]);
    await page.keyboard.type("uu");
    await shows(page, "#review", /Move 4 \(5\) loses 2; 8 is better/);
  },
);

pageTest(
  "a review outlasts a change of notation, and counts as help after a reload",
  { ...EASY, moves: "4 4 7 8" },
  async (page) => {
    await shows(page, "#review", /7 is better/);
    await press(page, "Back to the start");
    await page.selectOption("#notation", "tile-direction");
    await shows(page, "#review", /L is better/);
    await page.reload();
    await hit(cell(page, 7));
    await hit(cell(page, 8));
    await shows(page, "#verdict", /with the review/);
  },
);

pageTest(
  "help is remembered at an address from before it",
  EASY,
  async (page) => {
    await press(page, "Solve optimally");
    await shows(page, "#advice", /^Found a route/);
    await page.goto(link(EASY));
    await page.reload();
    await hit(cell(page, 7));
    await hit(cell(page, 8));
    await shows(page, "#verdict", /with the solver/);
  },
);

pageTest(
  "counting anew keeps the moves that are not yet played",
  { ...EASY, moves: "7 8", at: "0" },
  async (page) => {
    await page.selectOption("#metric", "mtm");
    await shows(page, "#line", "8");
    await shows(page, "#played", "0");
  },
);
