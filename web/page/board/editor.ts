// A board that shows a field's text, and edits it: pieces are swapped, and blocks are drawn.

import { button, find } from "../dom.ts";
import { Field } from "../field.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import { markOf, renamed, swapped, withBlock } from "./edits.ts";
import { watchGestures } from "./gestures.ts";
import { BoardView, cellsOf, shapeOf } from "./view.ts";

type Offer = [label: string, names: string[] | undefined];

export class BoardEditor {
  readonly field: Field;
  /** What is drawn: the last text that could be read. */
  names: string[] = [];
  readonly #view: BoardView;
  #target: string[] = [];
  #drawn?: [string | undefined, string];
  #chosen?: number;

  constructor(
    private readonly session: Session,
    private readonly role: "start" | "goal",
    private readonly onEdit: (names: string[]) => void,
  ) {
    const follows = (): string => session.scene.outset[role];
    this.field = new Field(session, role, { follows, isPerPuzzle: true });
    this.#view = new BoardView(session, find(`${role}-board`));
    session.onChange(({ puzzle }) => this.#draw(puzzle));
    watchGestures(this.#view, {
      tap: (cell) => {
        if (this.#chosen === undefined) this.#choose(cell);
        else this.#join(this.#chosen, cell);
      },
      // A finger that crosses the board is scrolling.
      drag: (from, to, _, pointerType) => {
        if (pointerType === "mouse" && to >= 0) this.#join(from, to);
      },
    });
  }

  write(names: string[]): void {
    this.names = names;
    this.field.text = this.session.rules.write(names);
  }

  #draw(isNewPuzzle: boolean): void {
    const { rules, scene, puzzle } = this.session;
    const { text } = this.field;
    if (!isNewPuzzle && same(this.#drawn, [puzzle, text])) return;
    this.#drawn = [puzzle, text];
    if (isNewPuzzle)
      this.names = this.role === "goal" ? scene.target.cells : scene.cells;
    try {
      const { cells, ...start } = rules[this.role](text);
      this.names = cells;
      this.#target = "position" in start ? (start.target?.cells ?? []) : cells;
      if (this.role === "goal" && text === scene.outset.goal)
        this.names = this.#target = scene.target.cells;
    } catch {
      // Text is wrong all the while that it is typed; the form says why when it is sent.
    }
    this.#view.draw(this.names, this.#target);
    this.#choose(undefined);
  }

  #choose(chosen?: number): void {
    this.#chosen = chosen;
    this.#view.light(chosen);
    for (const [cell, element] of this.#view.cells.entries()) {
      element.ariaLabel = this.#view.describe(cell);
      element.ariaPressed = String(cell === chosen);
    }
    const palette = find(`${this.role}-palette`);
    palette.hidden = chosen === undefined;
    if (chosen === undefined) return;
    const chip = ([label, names]: Offer): HTMLElement[] => {
      const put = (): void => {
        this.#edit(names);
        this.#view.cells[chosen].focus();
      };
      return names ? [button("chip", put, label)] : [];
    };
    const [lead, offers] = this.session.hasBlocks
      ? ["or:", this.#blockOffers(chosen)]
      : ["or put here:", this.#pieceOffers(chosen)];
    palette.replaceChildren(lead, ...offers.flatMap(chip));
  }

  #pieceOffers(cell: number): Offer[] {
    return this.session.board.contents
      .filter(({ kind }) => kind !== "any" || this.role === "goal")
      .map(({ name, kind }) => [
        kind === "piece" ? name : kind,
        this.names.with(cell, name),
      ]);
  }

  #blockOffers(cell: number): Offer[] {
    const { board } = this.session;
    const [names, name, blank] = [
      this.names,
      this.names[cell],
      markOf(board, "blank"),
    ];
    if (name === blank) {
      return [
        ["one-cell block", withBlock(board, names, [cell, cell])],
        ["wall", names.with(cell, markOf(board, "blocked"))],
      ];
    }
    if (this.#view.content(name).kind !== "piece")
      return [["remove", names.with(cell, blank)]];
    // Until a block is named as the goal needs, the game's own goal shows which.
    const target =
      this.#target.length > 0 ? this.#target : this.session.scene.target.cells;
    const red = target.find(
      (it) =>
        it !== name &&
        this.#view.content(it).kind === "piece" &&
        same(shapeOf(cellsOf(target, it)), shapeOf(cellsOf(names, name))),
    );
    return [
      ["remove", renamed(names, { [name]: blank })],
      [
        "make it the red one",
        red ? renamed(names, { [name]: red, [red]: name }) : undefined,
      ],
    ];
  }

  /** Two cells are swapped, or are the ends of a new block. */
  #join(one: number, other: number): void {
    const { board, hasBlocks } = this.session;
    const names = hasBlocks
      ? withBlock(board, this.names, [one, other])
      : swapped(this.names, one, other);
    if (one === other) this.#choose(undefined);
    else if (names) this.#edit(names);
    else this.#choose(other);
  }

  #edit(names?: string[]): void {
    this.#choose(undefined);
    if (names) this.onEdit(names);
  }
}
