// How moves are counted and written, and copying them or a link.

import { formatAddress } from "../address.ts";
import { find, onClick, option, setText } from "../dom.ts";
import { same } from "../memory.ts";
import { read } from "../reading.ts";
import type { Reading } from "../reading.ts";
import type { Session } from "../session.ts";
import { sentence } from "../wording.ts";

const METRICS: Record<string, string> = {
  step: "each step",
  mtm: "each push of a row",
  line: "each straight slide",
  piece: "each block moved",
};
const NOTATIONS: Record<string, string> = {
  piece: "tile names",
  cell: "cells",
  "tile-direction": "the way tiles go",
  "blank-direction": "the way the blank goes",
  block: "blocks and ways",
};

function offer(
  id: string,
  names: string[],
  words: Record<string, string>,
): void {
  find(id).replaceChildren(
    ...names.map((name) => option(name, words[name] ?? name)),
  );
  find(id).parentElement!.hidden = names.length < 2;
}

export function connectSharing(session: Session): void {
  const [metric, notation] = ["metric", "notation"].map(
    find<HTMLSelectElement>,
  );

  /** The moves stay, and are counted anew. */
  function recount(): void {
    const { address, scene } = session;
    const source = { ...address.source, metric: metric.value };
    // Directions mean the same in every metric.
    const neutral =
      scene.notations.find((it) => it === "tile-direction") ??
      scene.notations[0];
    session.game.writeIn(neutral);
    const { playedText, lineText } = session.game.scene();
    session.game.writeIn(scene.notation);
    const reread = (moves: string, at?: string): Reading =>
      read({ ...address, source, notation: neutral, moves, at });
    const played = reread(playedText);
    const here = played.game?.scene();
    const whole = reread(lineText, String(here?.played));
    // The last move that is played may now be one with the next.
    const reading =
      !whole.mistake && same(whole.game?.scene().cells, here?.cells)
        ? whole
        : played;
    if (reading.mistake) {
      session.redraw();
      return setText("advice", sentence(reading.mistake.message));
    }
    reading.game!.writeIn(scene.notation);
    session.adopt(reading, "new");
  }

  async function copy(text: string, what: string): Promise<void> {
    const field = find<HTMLInputElement>("copied");
    try {
      await navigator.clipboard.writeText(text);
      setText("shared", `Copied ${what}.`);
    } catch {
      setText("shared", `Here is ${what}, to copy.`);
      [field.value, field.hidden] = [text, false];
      field.select();
    }
  }

  const link = (hash: string): string => new URL(hash, location.href).href;
  onClick("copy-link", () =>
    copy(
      link(formatAddress(session.scene.outset)),
      "a link to this start and goal, with no moves",
    ),
  );
  onClick("copy-game", () =>
    copy(
      link(formatAddress(session.address)),
      "a link that shows all the moves in the list",
    ),
  );
  onClick("copy-moves", () =>
    copy(session.scene.lineText, "the list of moves"),
  );
  metric.addEventListener("change", recount);
  notation.addEventListener("change", () => session.writeIn(notation.value));

  session.onChange(({ outset, game }) => {
    const { board, scene } = session;
    if (outset) offer("metric", board.metrics, METRICS);
    if (outset) offer("notation", scene.notations, NOTATIONS);
    [metric.value, notation.value] = [board.metric, scene.notation];
    for (const id of ["copy-game", "copy-moves"])
      find(id).hidden = scene.line.length === 0;
    if (game) setText("shared", "");
    if (game) find("copied").hidden = true;
  });
}
