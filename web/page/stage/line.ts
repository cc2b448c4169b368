// The line of moves: undoing, redoing, stepping through it and playing it back.

import { find, make, onClick, setAvailable, setText } from "../dom.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import { onKey } from "./keys.ts";

/** A line is played back in about this long, within the two paces. */
const PLAYBACK_MILLISECONDS = 20_000;
const [FASTEST_PACE, SLOWEST_PACE] = [110, 450];

export function connectLine(session: Session): void {
  const [list, slider] = [find("line"), find<HTMLInputElement>("seek")];
  let listed: unknown;
  let timer: number | undefined;

  function step(by: number): void {
    session.seek(session.scene.played + by);
    const { line, played } = session.scene;
    setText(
      "spoken",
      played === 0
        ? "At the start."
        : `After move ${played}: ${line[played - 1].text}.`,
    );
  }

  function schedule(isPlaying: boolean): void {
    const { line, played } = session.scene;
    const pace = PLAYBACK_MILLISECONDS / line.length;
    const wait = Math.min(Math.max(pace, FASTEST_PACE), SLOWEST_PACE);
    clearTimeout(timer);
    timer =
      isPlaying && played < line.length ? setTimeout(playOn, wait) : undefined;
    find("playback").ariaPressed = String(timer !== undefined);
  }

  function playOn(): void {
    step(1);
    schedule(true);
  }

  function togglePlayback(): void {
    const { line, played } = session.scene;
    if (timer !== undefined) return schedule(false);
    if (played < line.length) return playOn();
    session.seek(0);
    schedule(true);
  }

  function draw(): void {
    const { line, played } = session.scene;
    if (!same(line, listed)) {
      listed = line;
      list.replaceChildren();
      for (const [index, { text }] of line.entries()) {
        list.append(
          make("li", { onclick: () => session.seek(index + 1) }, text),
        );
      }
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const last = list.children.item(played - 1) as HTMLElement | null;
    if (last) last.ariaCurrent = "step";
    list.scrollTop = (last?.offsetTop ?? 0) - list.clientHeight / 3;
    slider.max = String(line.length);
    slider.valueAsNumber = played;
    slider.ariaValueText = `${played} of ${line.length}`;
    find("route").hidden = line.length === 0;
    for (const id of ["restart", "undo"]) setAvailable(id, played > 0);
    for (const id of ["redo", "finish"]) setAvailable(id, played < line.length);
    setAvailable("playback", line.length > 0);
  }

  const commands: [string, string, () => void][] = [
    ["restart", "home", () => session.seek(0)],
    ["undo", "u", () => step(-1)],
    ["playback", "p", togglePlayback],
    ["redo", "r", () => step(1)],
    ["finish", "end", () => session.seek(session.scene.line.length)],
  ];
  for (const [id, key, command] of commands) {
    onClick(id, command);
    onKey(key, command);
  }
  slider.addEventListener("input", () => session.seek(slider.valueAsNumber));
  onKey("escape", () => schedule(false));
  session.onChange(({ game }) => {
    if (!game) return;
    schedule(false);
    draw();
  });
}
