// The form that sets the start, the goal and the moves.

import type { Source } from "../../generated/slidebase.js";
import type { Address } from "../address.ts";
import { BoardEditor } from "../board/editor.ts";
import { blockedLike, markOf } from "../board/edits.ts";
import { cellsOf } from "../board/view.ts";
import {
  button,
  find,
  onClick,
  onSubmit,
  setAvailable,
  setText,
} from "../dom.ts";
import { Field } from "../field.ts";
import { same } from "../memory.ts";
import { read } from "../reading.ts";
import type { Mistake } from "../reading.ts";
import type { Session } from "../session.ts";
import { openTab, returnToBoard } from "./tabs.ts";

const SIDES = [2, 3, 4, 5, 6, 7, 8];
/** The puzzles that a start may have been meant for, the likeliest first. */
const OTHERS = [
  "marbles",
  "klotski",
  "rush-hour",
  ...SIDES.map((it) => `${it}x${it}`),
  "minus-cube",
  ...SIDES.flatMap((width) => SIDES.map((height) => `${width}x${height}`)),
];
const MOST_OFFERS = 3;

export class SetupPanel {
  readonly #start: BoardEditor;
  readonly #goal: BoardEditor;
  readonly #moves: Field;
  /** The drafts of the start and the goal before each edit of a board. */
  #undone: (string | undefined)[][] = [];

  constructor(private readonly session: Session) {
    this.#start = new BoardEditor(session, "start", (names) =>
      this.#edit(this.#start, this.#goal, names),
    );
    this.#goal = new BoardEditor(session, "goal", (names) =>
      this.#edit(this.#goal, this.#start, names),
    );
    // The game's moves would not fit another start or goal.
    const follows = (): string => {
      const { outset, lineText } = session.scene;
      return same(
        [this.#start.field.text, this.#goal.field.text],
        [outset.start, outset.goal],
      )
        ? lineText
        : "";
    };
    this.#moves = new Field(session, "moves", { follows, isPerPuzzle: true });
    session.onChange(({ puzzle }) => this.#draw(puzzle));
    this.#start.field.onInput(() => find("offers").replaceChildren());
    onSubmit("setup-form", () => this.#apply());
    onClick("use-position", () =>
      this.#edit(this.#start, this.#goal, session.scene.cells),
    );
    onClick("clear-blocks", () =>
      this.#edit(
        this.#start,
        this.#goal,
        this.#start.names.map(() => markOf(session.board, "blank")),
      ),
    );
    onClick("undo-edit", () => {
      if (this.#undone.length > 0)
        [this.#start.field.text, this.#goal.field.text] = this.#undone.pop()!;
    });
    onClick("discard", () => this.#discard());
  }

  /** Puts all of an address in the form, so that it can be mended. */
  showMistake(
    { start, goal, moves }: Address,
    { field, message }: Mistake,
  ): void {
    if (start !== undefined) this.#start.field.text = start;
    if (goal !== undefined) this.#goal.field.text = goal;
    this.#moves.text = moves;
    if (field === "metric")
      setText("notice", `This link has a mistake: ${message}.`);
    else this.#blame(field, message);
  }

  /** Opens the start that is typed as one of another puzzle, if it is none of this one. */
  carryTo(source: Source): boolean {
    const start = this.#start.field.draft;
    const fits = (source: Source): boolean => !read({ source, start }).mistake;
    if (
      !start?.trim() ||
      fits(this.session.scene.outset.source) ||
      !fits(source)
    )
      return false;
    this.#start.field.text = undefined;
    this.session.open({ source, start });
    returnToBoard();
    return true;
  }

  get #fields(): Field[] {
    return [this.#start.field, this.#goal.field, this.#moves];
  }

  #draw(isNewPuzzle: boolean): void {
    const { board, hasBlocks } = this.session;
    if (isNewPuzzle) {
      const choice = (name: string): HTMLElement =>
        button("chip", () => (this.#goal.field.text = name), name);
      find("goal-names").replaceChildren(...board.goals.map(choice));
      find("offers").replaceChildren();
      find("setup-form").classList.toggle("blocks", hasBlocks);
      this.#undone = [];
    }
    setAvailable("undo-edit", this.#undone.length > 0);
    setAvailable(
      "discard",
      this.#fields.some(({ draft }) => draft !== undefined),
    );
  }

  /** Both boards must block the same cells. */
  #edit(edited: BoardEditor, other: BoardEditor, names: string[]): void {
    const { board, hasBlocks } = this.session;
    const blocked = (cells: string[]): number[] =>
      cellsOf(cells, markOf(board, "blocked"));
    const hasChanged = !same(blocked(names), blocked(edited.names));
    this.#undone.push([this.#start.field.draft, this.#goal.field.draft]);
    edited.write(names);
    if (hasChanged && !hasBlocks)
      other.write(blockedLike(board, other.names, names));
  }

  #discard(): void {
    this.#undone = [];
    for (const field of this.#fields) field.text = undefined;
    find("offers").replaceChildren();
  }

  #blame(field: Mistake["field"], message: string): void {
    const wrong =
      field === "moves"
        ? this.#moves
        : (field === "goal" ? this.#goal : this.#start).field;
    const start = this.#start.field.text;
    const fits = (puzzle: string): boolean =>
      field === "start" &&
      puzzle !== this.session.puzzle &&
      !read({ source: { puzzle }, start }).mistake;
    const offer = (puzzle: string): HTMLElement =>
      button("chip", () => this.carryTo({ puzzle }), `Open it as ${puzzle}`);
    find("offers").replaceChildren(
      ...[...new Set(OTHERS)].filter(fits).slice(0, MOST_OFFERS).map(offer),
    );
    openTab("setup");
    wrong.complain(message);
    wrong.focus();
  }

  #apply(): void {
    const { source, notation } = this.session.address;
    const [start, goal, moves] = this.#fields.map(({ text }) => text);
    const { mistake, remark } = this.session.open({
      source,
      start,
      goal,
      notation,
      moves,
      at: "0",
    });
    if (mistake) return this.#blame(this.#culprit(mistake), mistake.message);
    this.#discard();
    setText("notice", remark ?? "");
    openTab("solve");
    returnToBoard();
  }

  /** If only one board was changed, it is that which no longer fits the other. */
  #culprit({ field }: Mistake): Mistake["field"] {
    const { outset } = this.session.scene;
    const [isSameStart, isSameGoal] = [
      this.#start.field.text === outset.start,
      this.#goal.field.text === outset.goal,
    ];
    if (field === "moves" || isSameStart === isSameGoal) return field;
    return isSameStart ? "goal" : "start";
  }
}
