// A board on the screen: a button for each cell, and pieces that slide between them.

import type { Board, Content, Link } from "../../generated/slidebase.js";
import { make } from "../dom.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import { backdrop } from "./backdrop.ts";

export type Vector = [number, number];

/** A piece that is drawn. A block has several cells, and is placed by the first. */
interface Piece {
  name: string;
  cells: number[];
  element: HTMLElement;
}

const SLIDE = { duration: 170, easing: "cubic-bezier(.3, .7, .4, 1)" };
/** Steps of this many degrees keep neighbouring pieces' hues far apart. */
const GOLDEN_ANGLE = 137.5;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const ruler = document.createElement("canvas").getContext("2d")!;

/** A piece is one unit wide, so a percentage of its size is a place on the board. */
function translation([x, y]: Vector, [dx, dy]: Vector = [0, 0]): string {
  return `${100 * (x + dx - 0.5)}% ${100 * (y + dy - 0.5)}%`;
}

function widthInEms(text: string): number {
  ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

export const shapeOf = (cells: number[]): number[] =>
  cells.map((cell) => cell - cells[0]);

export const cellsOf = (names: string[], name: string): number[] =>
  [...names.keys()].filter((cell) => names[cell] === name);

export class BoardView {
  cells: HTMLElement[] = [];
  #pieces: Piece[] = [];
  #board?: Board;
  #names: string[] = [];
  #held?: { piece?: Piece; offset: Vector };

  constructor(
    private readonly session: Session,
    readonly host: HTMLElement,
    private readonly cellTag: "button" | "div" = "button",
  ) {}

  /** Shows a position. Pieces that were elsewhere slide to their new cells. */
  draw(names: string[], target: string[] = []): void {
    if (this.session.board !== this.#board) this.#lay(this.session.board);
    const wanted = this.#piecesIn(names);
    const isAt = (one: Omit<Piece, "element">, other: typeof one): boolean =>
      one.name === other.name && same(one.cells, other.cells);
    const left = new Set(
      this.#pieces.filter((old) => !wanted.some((it) => isAt(it, old))),
    );
    this.#pieces = wanted.map((piece) => {
      const resting = this.#pieces.find((old) => isAt(piece, old));
      if (resting) return resting;
      const moved = [...left].find(
        ({ name, cells }) =>
          name === piece.name && same(shapeOf(cells), shapeOf(piece.cells)),
      );
      if (moved && left.delete(moved)) this.#slide(moved, piece.cells[0]);
      const element =
        moved?.element ?? this.#makePiece(piece.name, piece.cells);
      return { ...piece, element: this.#place(element, piece.cells[0]) };
    });
    for (const { element } of left) element.remove();
    this.#names = names;

    // Where a goal asks for only some of the blocks, those and their places stand out.
    const asked = this.session.hasBlocks && target.includes("?") ? target : [];
    const isAsked = (name?: string): boolean =>
      !!name && asked.includes(name) && this.content(name).kind === "piece";
    for (const { name, element } of this.#pieces)
      element.classList.toggle("asked", isAsked(name));
    for (const [cell, element] of this.cells.entries()) {
      element.dataset.holds = this.content(names[cell]).kind;
      element.classList.toggle("asked", isAsked(asked[cell]));
    }
  }

  /** What stands in a cell, unless it is blank. */
  pieceAt(cell?: number): Piece | undefined {
    return this.#pieces.find(({ cells }) => cells.includes(cell ?? -1));
  }

  /** Outlines the piece in one cell, and no other. */
  light(cell?: number): void {
    const lit = this.pieceAt(cell);
    for (const piece of this.#pieces)
      piece.element.classList.toggle("lit", piece === lit);
  }

  /** Draws a piece so many cells from its place, while it is dragged. */
  hold(cell: number, offset?: Vector): void {
    this.#held?.piece?.element.style.removeProperty("transform");
    this.#held = offset && { piece: this.pieceAt(cell), offset };
    const shift = offset?.map((it) => `${100 * it}%`).join();
    this.#held?.piece?.element.style.setProperty(
      "transform",
      `translate(${shift})`,
    );
  }

  content(name: string): Content {
    return this.#board!.contents.find((content) => content.name === name)!;
  }

  link(from: number, to: number): Link | undefined {
    const { links } = this.#board!.layout;
    return links.find((link) => link.from === from && link.to === to);
  }

  centre(cell: number): Vector {
    return this.#board!.layout.spots[cell].centre;
  }

  /** `(1,2): 7`, for a screen reader. */
  describe(cell: number): string {
    const { kind, name } = this.content(this.#names[cell]);
    const what = kind === "piece" ? name : kind;
    return `${this.#board!.layout.spots[cell].name}: ${what}`;
  }

  /** Shows that a piece cannot move. */
  shake(cell: number): void {
    if (reducedMotion.matches) return;
    const transform = ["0", "-4%", "4%", "0"].map((x) => `translateX(${x})`);
    this.pieceAt(cell)?.element.animate({ transform }, SLIDE);
  }

  #piecesIn(names: string[]): Omit<Piece, "element">[] {
    return names.flatMap((name, cell) => {
      const { kind } = this.content(name);
      const isBlock = this.session.hasBlocks && kind === "piece";
      const cells = isBlock ? cellsOf(names, name) : [cell];
      return kind !== "blank" && cells[0] === cell ? [{ name, cells }] : [];
    });
  }

  #lay(board: Board): void {
    const { layout } = board;
    this.#board = board;
    this.#pieces = [];
    this.host.dataset.look = layout.look;

    this.host.style.setProperty("--width", String(layout.width));
    this.host.style.setProperty("--height", String(layout.height));
    this.host.replaceChildren(backdrop(layout));
    this.cells = layout.spots.map((_, cell) => {
      const element = make(this.cellTag, { className: "cell" });
      if (element instanceof HTMLButtonElement) element.type = "button";
      this.host.append(element);
      return this.#place(element, cell);
    });
  }

  #makePiece(name: string, cells: number[]): HTMLElement {
    const content = this.content(name);
    const faces =
      cells.length > 1
        ? this.#blockFaces(cells)
        : [make("span", { className: "face" })];
    faces.at(-1)!.append(make("bdi", {}, name));
    const piece = make(
      "div",
      { className: "piece", ariaHidden: "true" },
      ...faces,
    );
    const number = this.#board!.contents.indexOf(content);
    piece.dataset.kind = content.kind;
    if (content.colour) piece.dataset.colour = content.colour;
    piece.style.setProperty("--hue", String(GOLDEN_ANGLE * number));
    // Among blocks, red is for the one that the goal asks for.
    piece.style.setProperty(
      "--cool-hue",
      String(75 + (((GOLDEN_ANGLE * number) % 360) * 2) / 3),
    );
    piece.style.setProperty("--ems", String(widthInEms(name)));
    this.host.append(piece);
    return piece;
  }

  /** Rectangles that overlap to make one shape. The last is on top, and has the name. */
  #blockFaces(cells: number[]): HTMLElement[] {
    const corners = [...this.session.rules.rectangles(new Uint32Array(cells))];
    const [x, y] = this.centre(cells[0]);
    const face = (first: number, last: number): HTMLElement => {
      const [[left, top], [right, bottom]] = [
        this.centre(first),
        this.centre(last),
      ];
      const insets = [top - y, x - right, y - bottom, left - x];
      const element = make("span", { className: "face" });
      element.style.inset = insets.map((it) => `${100 * it + 5}%`).join(" ");
      return element;
    };
    const [right, bottom] = this.centre(cells.at(-1)!);
    const isInside = ([across, down]: Vector): boolean =>
      across >= x && across <= right && down <= bottom;
    const area = Math.round((right - x + 1) * (bottom - y + 1));
    if (
      cells.length === area &&
      cells.every((cell) => isInside(this.centre(cell)))
    )
      return [face(cells[0], cells.at(-1)!)];
    return corners
      .flatMap((first, at) => (at % 2 ? [] : [face(first, corners[at + 1])]))
      .reverse();
  }

  #place(element: HTMLElement, cell: number): HTMLElement {
    const { centre, layer } = this.#board!.layout.spots[cell];
    element.style.translate = translation(centre);
    element.style.setProperty("--layer", String(layer));
    return element;
  }

  #slide(piece: Piece, to: number): void {
    if (reducedMotion.matches) return;
    const from = piece.cells[0];
    const [start, end] = [this.centre(from), this.centre(to)];
    const [out, back] = [this.link(from, to), this.link(to, from)];
    if (!out?.wraps || !back) {
      const offset =
        this.#held?.piece === piece ? this.#held.offset : undefined;
      const translate = [translation(start, offset), translation(end)];
      piece.element.animate({ translate }, SLIDE);
      return;
    }
    // Off one edge, and on again at the other.
    const halfway = ({ way: [x, y] }: Link): Vector => [x / 2, y / 2];
    const frames = [
      { translate: translation(start) },
      { translate: translation(start, halfway(out)), opacity: 0, offset: 0.5 },
      { translate: translation(end, halfway(back)), opacity: 0, offset: 0.5 },
      { translate: translation(end) },
    ];
    piece.element.animate(frames, { duration: 1.5 * SLIDE.duration });
  }
}
