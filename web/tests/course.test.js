// The students' tab does what `run`, `solve --compare` and `check` do.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { json, run, saved } from "./command-line.js";
import {
  address,
  drawn,
  eventually,
  openTab,
  pageTest,
  press,
  rows,
  shows,
} from "./page.js";

const BOARDS = "R,R,_\nB,B,_\nG,G,X\nGoal state:\nG,G,_\nB,R,B\n_,R,X";
const exercise = (algorithm, boards = BOARDS) =>
  `${algorithm}\nno time\nno open\n${boards}`;
const output = (input, ...more) =>
  run("run", saved("input.txt", input), "--output", "-", ...more).stdout;

function studentTest(name, body) {
  pageTest(name, {}, async (page) => {
    await openTab(page, "Students");
    await body(page);
  });
}

async function write(page, input) {
  await page.fill("#input", input);
  await press(page, "Write output.txt");
  await page.locator("#output").waitFor();
  return page.textContent("#output");
}

studentTest("output.txt, byte for byte", async (page) => {
  const inputs = ["BFS", "DFID", "A*", "IDA*", "DFBnB"].map((it) =>
    exercise(it),
  );
  for (const input of [
    exercise("BFS", BOARDS.replace("R,R", "R,B")),
    ...inputs,
  ]) {
    assert.equal(await write(page, input), output(input));
  }
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click("#download"),
  ]);
  assert.equal(
    readFileSync(await download.path(), "utf8"),
    output(inputs.at(-1)),
  );
  await press(page, "Show on the board");
  assert.equal(
    (await address(page)).moves,
    output(inputs.at(-1)).split("\n")[0],
  );
});

studentTest(
  "the order of moves, the heuristic and the open lists",
  async (page) => {
    await page.getByText("Make Num match").click();
    await page.fill("#order", "LURD");
    await page.selectOption("#turn", "blank");
    await page.selectOption("#heuristic", "manhattan");
    const input = exercise("A*", "R__\n_B_\n___\nGoal:\n_R_\n___\n__B").replace(
      "no open",
      "with open",
    );
    const answer = await write(page, input);
    const expected = output(
      input,
      "--order",
      "LURD",
      "--by",
      "blank",
      "--heuristic",
      "manhattan",
    );
    assert.equal((await page.textContent("#open-lists")) + answer, expected);
  },
);

studentTest("files as they are saved, chosen or dropped", async (page) => {
  const windows = (algorithm) =>
    `\ufeff${exercise(algorithm).replaceAll("\n", "\r\n")}`;
  await page.setInputFiles(
    "#input-form [type=file]",
    saved("utf16.txt", Buffer.from(windows("A*"), "utf16le")),
  );
  await shows(page, "#output", output(exercise("A*")));

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "input.txt"));
    return transfer;
  }, windows("BFS"));
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await shows(page, "#notice", /^Drop the file on its box/);
  await page.dispatchEvent("#input", "drop", { dataTransfer });
  await shows(page, "#output", output(exercise("BFS")));

  await page.fill("#input", exercise("BFS").replace("B,B,_", "B,B,_,G"));
  await press(page, "Write output.txt");
  await shows(page, "#input-message", /^input.txt line 5: expected 3 cells/);
  assert.ok(await page.isHidden("#output"));
});

studentTest("the comparison of algorithms", async (page) => {
  const input = exercise("BFS", "RR_\nBB_\nGGX\nGoal state:\nGRR\nBB_\n_GX");
  const expected = json(
    "solve",
    "marbles",
    saved("input.txt", input),
    "--compare",
  ).map((row) =>
    [
      row.algorithm,
      row.heuristic ?? "–",
      row.cost,
      row.length,
      row.generated,
    ].map((it) => it.toLocaleString("en")),
  );
  await page.fill("#input", input);
  await press(page, "Compare algorithms");
  await eventually(
    async () => (await rows(page, "#trials")).map((row) => row.slice(0, 5)),
    expected,
  );
});

studentTest("marking", async (page) => {
  const input = exercise("A*");
  const [best, longer] = [output(input), output(exercise("BFS"))];
  await page.fill("#input", input);
  for (const [answer, grade] of [
    [best, /Correct and optimal/],
    [longer, /not optimal/],
    [best.replace("Cost: 41", "Cost: 40"), /Wrong/],
    [best.split("\n")[0], /Incomplete/],
    ["no path\nNum: 0\nCost: inf", /Wrong/],
  ]) {
    await page.fill("#answer", answer);
    await press(page, "Mark it");
    await shows(page, "#mark strong", grade);
    const { stdout } = run(
      "check",
      "marbles",
      saved("input.txt", input),
      saved("output.txt", answer),
    );
    assert.deepEqual(
      await page.locator("#mark li").allTextContents(),
      stdout.split("\n"),
    );
  }
});

studentTest("output.txt goes when the order of moves changes", async (page) => {
  await write(page, exercise("BFS"));
  await page.getByText("Make Num match").click();
  await page.selectOption("#turn", "blank");
  assert.ok(await page.isHidden("#printout"));
});

pageTest(
  "the exercise is the board, both ways",
  { puzzle: "marbles", goal: "BXR/_GB/XGR", start: "RX_/BGG/XRB" },
  async (page) => {
    await openTab(page, "Students");
    const input = exercise(
      "A*",
      "R,X,_\nB,G,G\nX,R,B\nGoal state:\nB,X,R\n_,G,B\nX,G,R",
    );
    assert.equal(await page.inputValue("#input"), input);
    await page.fill("#answer", output(input));
    await press(page, "Mark it");
    await shows(page, "#mark strong", /Correct and optimal/);

    await page.fill("#input", `Week 1\n${exercise("DFID")}`);
    assert.equal(await drawn(page), "R R _ B B _ G G X");
    assert.ok(await page.isHidden("#mark"));
    assert.match(await page.inputValue("#input"), /^Week 1/);
    await page.goBack();
    await eventually(
      () => page.inputValue("#input"),
      input.replace("A*", "DFID"),
    );
  },
);

/** DFID gives up on it. */
const FAR = "B__\n_GR\nBGR\nGoal state:\nRRG\nGBB\n___";

studentTest(
  "an output that comes after its settings changed is not shown",
  async (page) => {
    await page.getByText("Make Num match").click();
    await page.evaluate(() => {
      document.getElementById("input-form").requestSubmit();
      const order = document.getElementById("order");
      order.value = "LURD";
      order.dispatchEvent(new Event("input"));
    });
    await shows(page, "#output", output(exercise("BFS")));
    assert.ok(await page.isHidden("#printout"));
  },
);

studentTest("a comparison keeps the order of moves", async (page) => {
  await page.getByText("Make Num match").click();
  await page.fill("#order", "LURD");
  await press(page, "Compare algorithms");
  const generated = async () =>
    `Num: ${(await rows(page, "#trials"))[1]?.[4].replace(",", "")}`;
  await eventually(
    generated,
    output(exercise("BFS"), "--order", "LURD").split("\n")[1],
  );
});

studentTest(
  "a comparison says what it lacks, and what it counts",
  async (page) => {
    await page.fill("#input", exercise("BFS", FAR));
    await press(page, "Compare algorithms");
    const dfid = async () =>
      (await rows(page, "#trials"))[2]?.slice(0, 4).join(" ") ?? "";
    await eventually(dfid, /^dfid – – ≥ \d+$/);
    await page.keyboard.press("Escape");
    await page.locator("#job").waitFor({ state: "hidden" });
    assert.ok(await page.isVisible("#unfinished"));
  },
);
