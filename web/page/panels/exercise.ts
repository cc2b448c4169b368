// input.txt. The exercise is the board: each follows the other.

import { exerciseIn, exerciseOn } from "../../generated/slidebase.js";
import { find, onClick } from "../dom.ts";
import { Field } from "../field.ts";
import { same } from "../memory.ts";
import { read } from "../reading.ts";
import type { Session } from "../session.ts";

/** The draft that has the last input.txt that was put on the board. Its settings serve other boards too. */
const LAST_INPUT = "slidebase last input";

export class Exercise {
  readonly field: Field;
  readonly #example = find<HTMLTextAreaElement>("input").defaultValue;
  /** Typing leaves one entry in the history, and not one for each key. */
  #isTyping = false;

  constructor(private readonly session: Session) {
    this.field = new Field(session, "input", {
      follows: () => this.#ofBoard(),
    }).acceptFiles();
    this.field.onInput(() => {
      this.putOnBoard(this.#isTyping ? "replace" : "new");
      this.#isTyping = this.field.draft === undefined || this.#isTyping;
    });
    onClick("use-board", () => (this.field.text = undefined));
    session.onChange(({ game }) => {
      if (game) this.#isTyping = false;
      find("input-apart").hidden = this.field.draft === undefined;
    });
  }

  /** Text that does not read, or whose marbles differ from its goal's, stays a draft. */
  putOnBoard(entry: "new" | "replace" = "new"): void {
    const { session, field } = this;
    const { text } = field;
    try {
      const boards = exerciseIn(text);
      const reading = read(boards);
      if (reading.mistake) return;
      session.drafts.set(LAST_INPUT, text);
      if (!this.#isOnBoard(text)) session.adopt(reading, entry);
      field.text = undefined;
    } catch {
      // The form says why when it is sent.
    }
  }

  get #isExercise(): boolean {
    const { outset, target } = this.session.scene;
    return outset.source.puzzle === "marbles" && !target.cells.includes("?");
  }

  #isOnBoard(input: string): boolean {
    const { outset } = this.session.scene;
    return (
      this.#isExercise &&
      same(exerciseIn(input), exerciseIn(exerciseOn(outset, input)))
    );
  }

  #ofBoard(): string {
    const { outset } = this.session.scene;
    const last = this.session.drafts.get(LAST_INPUT);
    const input = last ?? this.#example;

    if (!this.#isExercise || this.#isOnBoard(input)) return input;
    // A* is asked for the least cost, as the board is.
    return exerciseOn(outset, last ?? input.replace("BFS", "A*"));
  }
}
