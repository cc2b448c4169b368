// A short visit to the page in WebKit and Firefox, by hand: `xvfb-run node web/tests/other-browsers.js`.
// It needs WebKitWebDriver (Debian's webkit2gtk-driver), Firefox and geckodriver on the PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { PAGE } from "./browser.js";
import { eventually } from "./waiting.js";

const BROWSERS = [
  ["WebKit", "WebKitWebDriver", 4461, {}],
  [
    "Firefox",
    "geckodriver",
    4462,
    { "moz:firefoxOptions": { args: ["-headless"] } },
  ],
];

for (const [name, program, port, alwaysMatch] of BROWSERS) {
  test(name, async (t) => {
    const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });
    let url = `http://127.0.0.1:${port}`;
    const send = async (path, body = {}) => {
      const reply = await fetch(url + path, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify(body),
      });
      const { value } = await reply.json();
      assert.ok(reply.ok, value?.message);
      return value;
    };
    t.after(() =>
      fetch(url, { method: "DELETE" }).finally(() => driver.kill()),
    );
    await eventually(
      () =>
        fetch(`${url}/status`).then(
          () => true,
          () => false,
        ),
      true,
    );
    const { sessionId } = await send("/session", {
      capabilities: { alwaysMatch },
    });
    url += `/session/${sessionId}`;

    const run = (script, ...args) => send("/execute/sync", { script, args });
    const shows = (id, expected) =>
      eventually(
        () =>
          run("return document.getElementById(arguments[0]).textContent", id),
        expected,
      );
    const act = (source) => send("/actions", { actions: [source] });
    const type = (keys) =>
      act({
        type: "key",
        id: "keys",
        actions: [...keys].flatMap((value) =>
          ["keyDown", "keyUp"].map((type) => ({ type, value })),
        ),
      });
    const drag = async (...selectors) => {
      const [first, ...others] = await run(
        "return arguments[0].map((it) => document.querySelector(it))",
        selectors,
      );
      const move = (origin) => ({ type: "pointerMove", origin, x: 0, y: 0 });
      const actions = [
        move(first),
        { type: "pointerDown", button: 0 },
        ...others.map(move),
        { type: "pointerUp", button: 0 },
      ];
      await act({ type: "pointer", id: "mouse", actions });
    };

    await send("/window/rect", { width: 1250, height: 950 });
    await send("/url", { url: PAGE.href });
    await shows("least", "13");
    await type("267");
    await drag("#solve");
    await shows("solution", /^An optimal route: 10 moves/);

    // More changes than Safari lets a page write to its history at once.
    await type("ru".repeat(120) + "rr");
    await eventually(() => run("return location.hash"), /at=5/);
    await send("/back");
    await shows("played", "4");
    await eventually(() => run("return location.hash"), /at=4/);
    await send("/refresh");
    await shows("played", "4");

    await send("/url", {
      url: `${PAGE}#puzzle=3x3&goal=blank-first&start=1+2+5/3+4+8/6+7+_`,
    });
    await shows("least", "4");
    await send("/url", { url: `${PAGE}#puzzle=klotski` });
    await shows("least", "81");
    await drag(...[14, 18, 19].map((it) => `#board .cell:nth-of-type(${it})`));
    await shows("line", "G:DR");
  });
}
