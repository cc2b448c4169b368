// The board that is played on: it turns taps, drags and keys into the moves that the library offers.

import type { Step, Way } from "../../generated/slidebase.js";
import { watchGestures } from "../board/gestures.ts";
import { BoardView } from "../board/view.ts";
import type { Vector } from "../board/view.ts";
import { find, setText } from "../dom.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import { aligned, heldAt, nearest } from "./dragging.ts";
import { onKey, onNumber } from "./keys.ts";

const KEYS: [string, string, Vector?][] = [
  ["arrowup", "up", [0, -1]],
  ["arrowdown", "down", [0, 1]],
  ["arrowleft", "left", [-1, 0]],
  ["arrowright", "right", [1, 0]],
  ["f", "front"],
  ["b", "back"],
];

/** A label on a piece that can move. */
export interface Badge {
  cell: number;
  text: string;
  isBest: boolean;
}

export class Player {
  readonly #view: BoardView;
  /** A piece with several moves, which waits to be told where to go. */
  #chosen?: number;
  #hint?: Way;
  #badges: Badge[] = [];

  constructor(private readonly session: Session) {
    this.#view = new BoardView(session, find("board"));
    session.onChange(({ position, game }) => {
      if (position)
        [this.#chosen, this.#hint, this.#badges] = [undefined, undefined, []];
      if (game) this.#draw();
    });
    watchGestures(this.#view, {
      tap: (cell) => this.#tap(cell),
      hold: (cell, drag) => {
        if (session.hasBlocks)
          this.#view.hold(cell, drag && heldAt(this.#waysFor(cell), drag));
      },
      drag: (from, to, drag) => this.#drag(from, to, drag),
    });
    for (const [key, direction, way] of KEYS) {
      onKey(key, () => this.#steer(direction, way));
    }
    onNumber(
      () => session.scene.cells,
      (name) => this.#tap(session.scene.cells.indexOf(name)),
    );
    onKey("escape", () => {
      this.#hint = undefined;
      this.#choose(undefined);
    });
  }

  showHint(step: Step): void {
    const { hasBlocks } = this.session;
    // A push of several tiles may be one move, though its way lists each step.
    this.#hint = this.#waysFor(step.from).find(
      ({ steps }) =>
        same(steps.at(-1), step) && !(hasBlocks && steps.length > 1),
    );
    this.#draw();
  }

  showBadges(badges: Badge[]): void {
    this.#badges = badges;
    this.#draw();
  }

  /** `7 left`, or `R from (1,1) up` where the name alone does not say which piece. A block's is as it is written. */
  describe(step: Step): string {
    const { cells, options } = this.session.scene;
    const written = options.find((it) => same(it.step, step))?.text;
    if (this.session.hasBlocks && written) return written;
    const { spots } = this.session.board.layout;
    const name = cells[step.from];
    const isAlone = cells.indexOf(name) === cells.lastIndexOf(name);
    const piece = isAlone ? name : `${name} from ${spots[step.from].name}`;
    return `${piece} ${this.#describeWay(step)}`;
  }

  #describeWay({ from, to }: Step): string {
    const direction = this.#view.link(from, to)?.direction;
    if (direction === "front") return "to the front";
    return direction ?? `to ${this.session.board.layout.spots[to].name}`;
  }

  /** The ways to move the piece in `cell`: alone if it can, else by pushing those in its way. */
  #waysFor(cell?: number): Way[] {
    const ways = this.session.scene.ways.filter(({ grabs }) =>
      grabs.includes(cell ?? -1),
    );
    const alone = ways.filter(({ pushes }) => !pushes);
    return alone.length > 0 ? alone : ways;
  }

  #chosenWayTo(cell: number): Way | undefined {
    return this.#waysFor(this.#chosen).find(({ lands }) =>
      lands.includes(cell),
    );
  }

  #tap(cell: number): void {
    const ways = this.#waysFor(cell);
    const hint = this.#chosen === undefined ? this.#hint : undefined;
    const isHinted = hint && [...hint.grabs, ...hint.lands].includes(cell);
    const way = isHinted
      ? hint
      : (this.#chosenWayTo(cell) ?? (ways.length === 1 ? ways[0] : undefined));
    if (way) return this.#play(way);
    if (ways.length === 0) this.#view.shake(cell);
    const isAgain = ways[0]?.grabs.includes(this.#chosen ?? -1);
    this.#choose(ways.length > 1 && !isAgain ? cell : undefined);
  }

  #drag(from: number, to: number, drag: Vector): void {
    const ways = this.#waysFor(from);
    const way = this.session.hasBlocks
      ? nearest(ways, drag)
      : (ways.find(({ lands }) => lands.includes(to)) ?? aligned(ways, drag));
    if (way) this.#play(way);
    else if (from === to && !this.session.hasBlocks) this.#tap(from);
  }

  #steer(direction: string, arrow?: Vector): void {
    const { scene, board, hasBlocks } = this.session;
    const focused = this.#view.cells.findIndex(
      (cell) => cell === document.activeElement,
    );
    const alone = scene.ways.filter(({ pushes }) => !pushes);
    const hasOneBlank =
      !hasBlocks && new Set(alone.flatMap(({ lands }) => lands)).size === 1;
    const ways = alone.filter(
      ({ grabs }) => hasOneBlank || grabs.includes(this.#chosen ?? focused),
    );
    const way =
      board.layout.look === "network"
        ? arrow && aligned(ways, arrow)
        : ways.find((it) => it.direction === direction);
    if (way) this.#play(way);
    else if (ways.length === 0)
      setText("advice", "Choose a piece first, with Tab or a click.");
  }

  #choose(cell?: number): void {
    this.#chosen = cell;
    setText("advice", cell === undefined ? "" : "Now choose where it goes.");
    this.#draw();
  }

  #play({ steps, grabs }: Way): void {
    const { hasBlocks, scene } = this.session;
    const words = hasBlocks
      ? `${scene.cells[grabs[0]]} ${this.#describeWay({ from: grabs[0], to: steps.at(-1)!.to })}`
      : steps.map((step) => this.describe(step)).join(", ");
    const hadFocus = this.#view.host.contains(document.activeElement);
    this.session.play(steps);
    setText("spoken", `Slid ${words}.`);
    if (hadFocus)
      this.#view.cells[steps.at(-1)!.to].focus({ preventScroll: true });
  }

  #draw(): void {
    const { cells, target, ways, isSolved, played } = this.session.scene;
    this.#view.draw(cells, target.cells);
    this.#view.host.classList.toggle("solved", isSolved && played > 0);
    this.#view.light(this.#chosen ?? this.#hint?.grabs[0]);
    for (const [cell, element] of this.#view.cells.entries()) {
      const own = ways.filter((it) => it.grabs[0] === cell && !it.pushes);
      const isTarget = !!this.#chosenWayTo(cell);
      const badge = this.#badges.find((it) => it.cell === cell);
      element.ariaLabel = [
        this.#view.describe(cell),
        ...own.map(
          ({ steps }) =>
            `slides ${this.#describeWay({ from: cell, to: steps.at(-1)!.to })}`,
        ),
        ...(isTarget ? ["move here"] : []),
      ].join(", ");
      element.ariaPressed = cell === this.#chosen ? "true" : null;
      element.tabIndex = own.length > 0 || isTarget ? 0 : -1;
      element.classList.toggle("movable", this.#waysFor(cell).length > 0);
      element.classList.toggle(
        "target",
        isTarget || !!this.#hint?.lands.includes(cell),
      );

      element.classList.toggle("best", !!badge?.isBest);
      element.dataset.badge = badge?.text ?? "";
      const isPlaced =
        target.templates === 1 && target.cells[cell] === cells[cell];
      this.#view.pieceAt(cell)?.element.classList.toggle("placed", isPlaced);
    }
  }
}
