// Playing by mouse, finger and keyboard, and setting up a game.

import assert from "node:assert/strict";
import {
  address,
  cell,
  centre,
  DESKTOP,
  drag,
  drawn,
  hit,
  eventually,
  openTab,
  pageTest,
  PHONE,
  press,
  shows,
} from "./page.js";

const MARBLES = {
  puzzle: "marbles",
  goal: "GG_/BRB/_RX",
  start: "RR_/BB_/GGX",
};

pageTest(
  "the first challenge, by tapping the numbers that are drawn",
  {},
  async (page) => {
    assert.equal(await drawn(page), "5 _ 1 3 4 2 7 6");
    for (const name of "2674526741267") {
      await page.touchscreen.tap(
        ...(await centre(page.locator("#board bdi", { hasText: name }))),
      );
    }
    await shows(page, "#verdict", "Solved in 13 moves. Score: 100%, optimal.");
    assert.equal(await drawn(page), "6 7 2 3 5 _ 1 4");
  },
  PHONE,
);

pageTest("keys slide, undo and redo", {}, async (page) => {
  for (const [key, position] of [
    ["ArrowUp", "5 3 1 _ 4 2 7 6"],
    ["ArrowUp", "5 3 1 _ 4 2 7 6"],
    ["f", "5 3 1 6 4 2 7 _"],
    ["7", "5 3 1 6 4 2 _ 7"],
    ["u", "5 3 1 6 4 2 7 _"],
    ["r", "5 3 1 6 4 2 _ 7"],
    ["Home", "5 _ 1 3 4 2 7 6"],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await drawn(page), position, key);
  }
});

pageTest(
  "a click pushes a row, and a longer route scores less",
  { puzzle: "3x3", start: "123/456/_78" },
  async (page) => {
    await hit(cell(page, 0));
    assert.equal(await drawn(page), "_ 2 3 1 5 6 4 7 8");
    await cell(page, 6).click();
    await cell(page, 8).click();
    await shows(
      page,
      "#verdict",
      "Solved in 6 moves. Score: 33%, since the least cost is 2.",
    );
  },
);

pageTest(
  "marbles go where they are told, and round the edge",
  MARBLES,
  async (page) => {
    const [x, y] = await centre(cell(page, 0));
    await drag(page, [x, y], [x - 40, y]);
    assert.equal(await drawn(page), "_ R R B B _ G G X");
    await cell(page, 3).click();
    await shows(page, "#advice", "Now choose where it goes.");
    await cell(page, 5).click();
    await cell(page, 6).focus();
    await page.keyboard.press("ArrowDown");
    assert.equal(
      (await address(page)).moves,
      "(1,1):R:(1,3)--(2,1):B:(2,3)--(3,1):G:(1,1)",
    );
    await shows(page, "#spent", "14");
  },
);

pageTest(
  "hints lead to the goal at the least cost",
  { puzzle: "minus-cube", goal: "diagonals" },
  async (page) => {
    for (let left = 7; left > 0; left--) {
      await press(page, "Hint");
      await page.locator("#board .lit").scrollIntoViewIfNeeded();
      await page.mouse.click(...(await centre(page.locator("#board .lit"))));
    }
    await shows(
      page,
      "#verdict",
      "Solved in 7 moves, with hints. Score: 100%, optimal.",
    );
  },
);

pageTest(
  "pieces slide while a route is played back",
  { puzzle: "3x3", start: "123/456/_78" },
  async (page) => {
    await press(page, "Solve optimally");
    await shows(page, "#line", "78");
    const slides = await page.$eval("#playback", (button) => {
      button.click();
      return document.getAnimations().map((it) => it.effect.target.textContent);
    });
    assert.deepEqual(slides, ["7"]);
    await shows(page, "#verdict", /^Solved in 2 moves, with the solver/);
  },
  { reducedMotion: "no-preference" },
);

pageTest(
  "a start and a goal are set up by moving pieces",
  MARBLES,
  async (page) => {
    await openTab(page, "Set up");
    await cell(page, 0, "#start-board").click();
    await cell(page, 6, "#start-board").click();
    const ends = [
      await centre(cell(page, 0, "#goal-board")),
      await centre(cell(page, 5, "#goal-board")),
    ];
    await drag(page, ...ends);
    await cell(page, 8, "#start-board").click();
    await press(page, "blank");
    await press(page, "Play this");
    assert.deepEqual(await address(page), {
      puzzle: "marbles",
      goal: "BG_/BRG/_R_",
      start: "GR_/BB_/RG_",
    });
  },
  DESKTOP,
);

pageTest(
  "a start, a goal and moves are pasted",
  { puzzle: "3x3" },
  async (page) => {
    await openTab(page, "Set up");
    await page.fill(
      "#start",
      "1, 2, 3\n4, 5, 6\n0, 7, 8\nGoal state:\n1 2 3\n4 5 6\n7 8 0",
    );
    await page.fill("#moves", "LL");
    await press(page, "Play this");
    await press(page, "On to the end");
    await shows(page, "#verdict", /^Solved in 2 moves/);
  },
);

pageTest("choosing a puzzle deals a game of it", {}, async (page) => {
  await press(page, "More…");
  await page.fill("#puzzle", "2x2x3");
  await press(page, "Open");
  await eventually(async () => (await address(page)).puzzle, "2x2x3");
  await shows(page, "#verdict", "");
  assert.equal(await page.locator("#board .piece").count(), 11);
  await page.goBack();
  await shows(page, "#title", "The Minus Cube");
});

pageTest(
  "the slider takes the arrows, and leaves the letters",
  { puzzle: "3x3", start: "123/456/_78", moves: "7 8" },
  async (page) => {
    await page.press("#seek", "ArrowLeft");
    assert.equal(await drawn(page), "1 2 3 4 5 6 7 _ 8");
    await page.press("#seek", "u");
    assert.equal(await drawn(page), "1 2 3 4 5 6 _ 7 8");
  },
);

pageTest(
  "a challenge's goal is explained from any start",
  { goal: "diagonals", start: "5_/13/42/76" },
  (page) => shows(page, "#task", /^Make every two opposite corners/),
);

pageTest("a failed deal's message goes with its puzzle", {}, async (page) => {
  await openTab(page, "Distances");
  await page.fill("#amount", "25");
  await press(page, "Deal");
  await shows(page, "#amount-message", /the greatest is 19/);
  await press(page, "3×3");
  await shows(page, "#amount-message", "");
});

for (const [costs, words] of [
  ["2 = 2\n3 = 3", /A move costs the number on its piece\.$/],
  ["2 = 5", /Moving 1 costs 1, 2 costs 5, 3 costs 1\.$/],
]) {
  const file = `size = [2, 2]\nhome = "1 2/3 _"\n[costs]\n${costs}`;
  pageTest(
    `the costs ${JSON.stringify(costs)} are explained`,
    { file },
    (page) => shows(page, "#task", words),
  );
}
