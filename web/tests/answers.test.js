// The page's answers equal the command line's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { ask } from "./command-line.js";
import {
  address,
  eventually,
  openTab,
  pageTest,
  press,
  rows,
  shows,
} from "./page.js";

const data = (name) =>
  readFileSync(new URL(`../../data/${name}.toml`, import.meta.url), "utf8");
const number = (text) => Number(text.replaceAll(",", ""));

const GAMES = {
  "the cube's mirror": { puzzle: "minus-cube", goal: "mirror", start: "home" },
  "the cube's diagonals": {
    puzzle: "minus-cube",
    goal: "diagonals",
    start: "home",
  },
  marbles: { puzzle: "marbles", goal: "GG_/BRB/_RX", start: "RR_/BB_/GGX" },
  "a goal with ?": { puzzle: "3x3", goal: "123/???/???", start: "813/045/276" },
  "one of Korf's hundred": {
    puzzle: "4x4",
    goal: "blank-first",
    start: "0 1 9 7 11 13 5 3 14 12 4 2 8 6 10 15",
  },
  "a board of links": { file: data("theta"), start: "2 3 4 5 6 _ 1" },
  "costs for tiles": { file: data("heavy-8"), start: "867/254/301" },
  klotski: {
    puzzle: "klotski",
    goal: "exit",
    start: "GBCD/HBCD/.AA./FAAI/FEEJ",
  },
  "rush hour": { puzzle: "rush-hour", goal: "exit", start: "home" },
  "several blanks": { file: data("courtyard"), goal: "swapped", start: "home" },
};

for (const [name, game] of Object.entries(GAMES)) {
  pageTest(`route, count and explorer: ${name}`, game, async (page) => {
    const { cost, moves } = ask("moves", game);
    assert.ok(cost > 0);
    await press(page, "Solve optimally");
    await shows(
      page,
      "#solution",
      new RegExp(`^An optimal route: .*, cost ${cost}\\.`),
    );
    await shows(page, "#least", String(cost));
    assert.ok(ask("check", game, (await address(page)).moves).optimal);

    await press(page, "Count");
    const count = await shows(page, "#count", /optimal route/);
    assert.equal(count.replace(/\D/g, ""), ask("solve", game, "--count").count);

    await page.getByRole("switch").check();
    await shows(page, "#distance", `Distance to the goal: ${cost}`);
    const values = async () =>
      (await rows(page, "#values")).map((row) => [
        number(row[2]),
        row[3] === "★ best",
      ]);
    await eventually(
      values,
      moves.map((move) => [move.distance, move.optimal]),
    );
  });
}

pageTest("the published answers to the challenges", {}, async (page) => {
  for (const [name, least, count] of [
    ["1 Home", "13", "1 optimal route."],
    ["2 Mirror", "18", "48 optimal routes."],
    ["3 Diagonals", "7", "2 optimal routes."],
  ]) {
    await page.getByRole("link", { name }).click();
    await shows(page, "#least", least);
    await press(page, "Count");
    await shows(page, "#count", count);
  }
  await page.fill("#within", "10");
  await press(page, "Count");
  await shows(page, "#count", "30 routes within a cost of 10.");
});

pageTest("the histogram, a hardest position and a deal", {}, async (page) => {
  const cube = { puzzle: "minus-cube" };
  const { histogram, max } = ask("stats", cube);
  await openTab(page, "Distances");
  await eventually(
    async () => (await rows(page, "#histogram")).map((row) => number(row[1])),
    histogram,
  );
  await press(page, "Go to a hardest position");
  assert.equal(ask("distance", await address(page)).cost, max);

  await page.fill("#amount", "6");
  await press(page, "Deal");
  await shows(page, "#least", "6");
  assert.equal(ask("distance", await address(page)).cost, 6);
  await page.fill("#amount", "20");
  await press(page, "Deal");
  await shows(page, "#amount-message", /19/);
});

pageTest(
  "a table that cannot fit is refused, and a deal needs none",
  { puzzle: "4x4" },
  async (page) => {
    await openTab(page, "Distances");
    await press(page, "Build the table");
    await shows(page, "#census-summary", /needs .* of memory/);
    await press(page, "Deal");
    await shows(page, "#least", "10");
    await page.selectOption("#deal-by", "walk");
    await page.fill("#amount", "3");
    await press(page, "Deal");
    await shows(page, "#least", "3");
  },
);

pageTest(
  "a quick route on the largest board",
  { puzzle: "8x8" },
  async (page) => {
    await press(page, "Scramble");
    await shows(page, "#verdict", "");
    await press(page, "Solve quickly");
    const summary = await shows(page, "#solution", /^A good route/);
    const [, cost, bound] = summary
      .match(/cost ([\d,]+)\. No route costs less than (\d+)/)
      .map(number);
    const game = await address(page);
    assert.ok(
      ask("estimate", game, "--heuristic", "manhattan").estimate <= bound &&
        bound < cost,
    );
    assert.equal(game.moves.split(" ").length, cost);
    const end = ask(
      "show",
      { puzzle: "8x8", start: game.start },
      "--after",
      game.moves,
    );
    assert.equal(end.position, ask("show", { puzzle: "8x8" }).position);
  },
);

pageTest(
  "an unsolvable start is explained",
  { puzzle: "3x3", start: "123/8_4/765" },
  async (page) => {
    await shows(
      page,
      "#verdict",
      /^There is no route: .*Check what you typed.*swap any two.*the goal snail/,
    );
    await press(page, "Solve optimally");
    await shows(page, "#solution", "There is no route.");
    await press(page, "Hint");
    await shows(page, "#advice", /cannot be reached/);
  },
);
