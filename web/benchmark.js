// Times the built page in Chromium: `node web/benchmark.js [POSITIONS]`.

import { launch, link } from "./tests/browser.js";
import { json } from "./tests/command-line.js";

const OPENINGS = 9;
const positions = process.argv[2] ?? "51";

function report(what, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const [median, most] = [sorted[times.length >> 1], sorted.at(-1)].map(
    Math.round,
  );
  console.log(
    `${what}: median ${median} ms, slowest ${most} ms, of ${times.length}`,
  );
}

/** From the start of loading until a click has moved a cube, and that has been painted. */
function watchOpening() {
  window.opened = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      const cube = document.querySelector("#board .movable");
      if (!cube) return;
      observer.disconnect();
      cube.click();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
}

function watchScore() {
  window.scored = new Promise((resolve) => {
    new MutationObserver(() => {
      if (document.getElementById("least")?.textContent === "81")
        resolve(performance.now());
    }).observe(document, { childList: true, subtree: true });
  });
}

/** From the change of address until the route is shown; and the part until its last table came. */
function solve(hash) {
  const [started, solution] = [
    performance.now(),
    document.getElementById("solution"),
  ];
  addEventListener("popstate", () => document.getElementById("solve").click(), {
    once: true,
  });
  location.hash = hash;
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (!solution.textContent) return;
      observer.disconnect();
      const building = Math.max(0, (window.lastBuilt ?? 0) - started);
      resolve({
        time: performance.now() - started,
        building,
        text: solution.textContent,
      });
    }).observe(solution, { childList: true });
  });
}

function watchBuilding() {
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if ("database" in data) window.lastBuilt = performance.now();
      });
    }
  };
}

const browser = await launch();
console.log(`Chromium ${browser.version()}`);

async function freshPage(watcher, parts) {
  const page = await browser.newPage();
  await page.addInitScript(watcher);
  await page.goto(link(parts));
  return page;
}

const openings = [];
while (openings.length < OPENINGS) {
  const page = await freshPage(watchOpening);
  openings.push(await page.evaluate(() => window.opened));
  await page.close();
}
report("opening until the cube has been played", openings);

const klotskis = [];
while (klotskis.length < OPENINGS) {
  const page = await freshPage(watchScore, { puzzle: "klotski" });
  klotskis.push(await page.evaluate(() => window.scored));
  await page.close();
}
report("opening Klotski until its best score is shown", klotskis);

const page = await freshPage(watchBuilding);
await page.locator("#least", { hasText: "13" }).waitFor();
const solves = [];
for (const { position } of json(
  "scramble",
  "4x4",
  "--number",
  positions,
  "--seed",
  "1",
)) {
  const { hash } = new URL(link({ puzzle: "4x4", start: position }));
  solves.push(await page.evaluate(solve, hash));
  const { text } = solves.at(-1);
  if (!text.startsWith("An optimal route"))
    throw new Error(`${position}: ${text}`);
}
const building = solves.reduce((sum, it) => sum + it.building, 0);
console.log(
  `4x4, building on first use: at most ${Math.round(building)} ms in all`,
);
report(
  "4x4, a random position solved optimally",
  solves.map((it) => it.time),
);
await browser.close();
