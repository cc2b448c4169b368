// Taps and drags on a board's cells, by mouse, finger or keyboard.

import type { BoardView, Vector } from "./view.ts";

const SHORTEST_DRAG_PIXELS = 14;

export interface Gestures {
  tap(cell: number): void;
  /** While a cell is held, how many cells the pointer has gone; then nothing. */
  hold?(cell: number, way?: Vector): void;
  /** `to` is the cell where it ended, or -1. */
  drag(from: number, to: number, way: Vector, pointerType: string): void;
}

export function watchGestures(view: BoardView, gestures: Gestures): void {
  const cellAt = (target: EventTarget | null): number =>
    view.cells.findIndex((cell) => cell.contains(target as Node | null));
  let press: { cell: number; event: PointerEvent } | undefined;
  let wasDrag = false;

  /** How far the pointer that pressed has gone. */
  function follow({
    pointerId,
    clientX,
    clientY,
  }: PointerEvent): Vector | undefined {
    if (pointerId !== press?.event.pointerId) return undefined;
    const [x, y] = [
      clientX - press.event.clientX,
      clientY - press.event.clientY,
    ];
    const { width } = view.cells[0].getBoundingClientRect();
    wasDrag ||= Math.hypot(x, y) >= SHORTEST_DRAG_PIXELS;
    return [x / width, y / width];
  }

  function release(): void {
    if (press) gestures.hold?.(press.cell);
    press = undefined;
  }

  view.host.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event.target);
    release();
    if (cell >= 0 && event.button === 0) press = { cell, event };
    wasDrag = false;
  });
  addEventListener("pointermove", (event) => {
    const way = follow(event);
    if (way && wasDrag) gestures.hold?.(press!.cell, way);
  });
  addEventListener("pointercancel", release);
  addEventListener("pointerup", (event) => {
    const way = follow(event);
    if (!way) return;
    const to = cellAt(document.elementFromPoint(event.clientX, event.clientY));
    if (wasDrag) gestures.drag(press!.cell, to, way, event.pointerType);
    release();
  });
  view.host.addEventListener("click", (event) => {
    const [cell, isByKey] = [cellAt(event.target), event.detail === 0];
    if (cell >= 0 && (isByKey || !wasDrag)) gestures.tap(cell);
  });
}
