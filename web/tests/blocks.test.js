// Klotski and Rush Hour: dragging, the editor and levels.

import assert from "node:assert/strict";
import { ask } from "./command-line.js";
import {
  address,
  cell,
  centre,
  drag,
  eventually,
  hit,
  openTab,
  pageTest,
  press,
  shows,
} from "./page.js";

const moves = async (page) => (await address(page)).moves;

async function dragCells(page, ...cells) {
  await drag(
    page,
    ...(await Promise.all(cells.map((it) => centre(cell(page, it))))),
  );
}

pageTest(
  "a Klotski block is dragged round a corner, in one move",
  { puzzle: "klotski" },
  async (page) => {
    await shows(page, "#least", "81");
    assert.equal(await page.locator("#board .piece").count(), 10);
    await dragCells(page, 13, 17, 18);
    await eventually(() => moves(page), "G:DR");
    await page.selectOption("#metric", "step");
    await shows(page, "#line", "G:DG:R");
    await shows(page, "#least", "116");
  },
);

pageTest(
  "a car keeps to its lane, and stops at another",
  { puzzle: "rush-hour", start: "....../....B./XX..B./....../....../......" },
  async (page) => {
    await dragCells(page, 13, 15, 23);
    await eventually(() => moves(page), "X+2");
    await hit(cell(page, 10));
    await hit(cell(page, 28));
    await cell(page, 14).press("ArrowRight");
    await page.keyboard.press("ArrowRight");
    await shows(
      page,
      "#verdict",
      "Solved in 3 moves. Score: 66%, since the least cost is 2.",
    );
    assert.equal(await moves(page), "X+2 B+2 X+2");
    await shows(page, "#review", /^1 marked move lost 1 in all/);
  },
);

pageTest(
  "hints solve a card",
  { puzzle: "rush-hour", start: "AA...O/P..Q.O/PXXQ.O/P..Q../B...CC/B.RRR." },
  async (page) => {
    for (let played = 1; played <= 8; played++) {
      await press(page, "Hint");
      await hit(page.locator("#board .target").first());
      await shows(page, "#played", String(played));
    }
    await shows(
      page,
      "#verdict",
      /^Solved in 8 moves, with hints. Score: 100%/,
    );
  },
);

pageTest(
  "one's own card is drawn in the editor",
  { puzzle: "rush-hour" },
  async (page) => {
    const tap = async (...cells) => {
      for (const it of cells) await hit(cell(page, it, "#start-board"));
    };
    await openTab(page, "Set up");
    await press(page, "clear the board");
    await tap(3, 15, 12, 13, 30, 31, 30);
    await press(page, "remove");
    await tap(35);
    await press(page, "wall");
    await press(page, "Play this");
    await shows(page, "#start-message", /./);
    await tap(3);
    await press(page, "remove");
    await tap(9, 15, 12);
    await press(page, "make it the red one");
    await press(page, "Play this");
    await shows(page, "#least", "2");
    assert.equal(
      (await address(page)).start,
      "______/___B__/AA_B__/______/______/_____x",
    );
  },
);

for (const [puzzle, goal, distances] of [
  ["klotski", "exit", [14, 93]],
  ["rush-hour", "exit", [4, 24]],
  ["3x3", "home", [5, 31]],
]) {
  pageTest(`levels of ${puzzle}`, { puzzle }, async (page) => {
    for (const [index, level] of ["Easy", "Expert"].entries()) {
      await press(page, level);
      await shows(page, "#least", String(distances[index]));
      assert.equal(
        ask("distance", { ...(await address(page)), goal }).cost,
        distances[index],
      );
    }
  });
}
