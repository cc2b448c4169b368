// Choosing the puzzle: by a button, by its size, or by its file.

import type { Source } from "../../generated/slidebase.js";
import type { Address } from "../address.ts";
import { find, make, onSubmit } from "../dom.ts";
import { Field } from "../field.ts";
import type { Mistake } from "../reading.ts";
import type { Session } from "../session.ts";
import type { DistancesPanel } from "./distances.ts";
import type { SetupPanel } from "./setup.ts";
import { openTab, returnToBoard } from "./tabs.ts";

/** The draft that keeps a file in its field while another puzzle is open. */
const LAST_FILE = "slidebase last file";

export class PuzzlePanel {
  readonly #name: Field;
  readonly #file: Field;
  /** A link whose puzzle has a mistake. Mending that opens the rest of it. */
  #unread?: Address;

  constructor(
    private readonly session: Session,
    private readonly setup: SetupPanel,
    private readonly distances: DistancesPanel,
  ) {
    const source = (): Source => session.scene.outset.source;
    const example = find<HTMLTextAreaElement>("file").defaultValue;
    const lastFile = (): string => session.drafts.get(LAST_FILE) ?? example;
    this.#name = new Field(session, "puzzle", {
      follows: () => source().puzzle ?? "",
    });
    this.#file = new Field(session, "file", {
      follows: () => source().file ?? lastFile(),
    }).acceptFiles();
    onSubmit("puzzle-form", () =>
      this.#open({ puzzle: this.#name.text.trim() }, this.#unread),
    );
    onSubmit("file-form", () =>
      this.#open({ file: this.#file.text }, this.#unread),
    );
    for (const choice of find("puzzles").querySelectorAll("button")) {
      choice.addEventListener("click", () => {
        if (choice.value) return this.#open({ puzzle: choice.value });
        openTab("puzzle");
        this.#name.focus();
      });
    }
    session.onChange(({ puzzle, outset }) => {
      if (outset) this.#unread = undefined;
      if (!puzzle) return;
      if (source().file) session.drafts.set(LAST_FILE, source().file);
      find("file-notes").replaceChildren(
        ...session.board.notes.map((note) => make("li", {}, note)),
      );
    });
  }

  showMistake(address: Address, { message }: Mistake): void {
    const field = this.#fieldOf(address.source);
    field.text = address.source.file ?? address.source.puzzle;
    this.#unread =
      address.start || address.goal || address.moves ? address : undefined;
    openTab("puzzle");
    field.complain(message);
    field.focus();
  }

  #fieldOf({ file }: Source): Field {
    return file === undefined ? this.#name : this.#file;
  }

  #open(source: Source, link?: Address): void {
    if (!link && this.setup.carryTo(source)) return;
    const address = {
      ...link,
      source: { ...source, metric: link?.source.metric },
    };
    const reading = this.session.open(address);
    const { game, mistake } = reading;
    if (mistake && !game) return this.showMistake(address, mistake);
    this.#unread = undefined;
    this.#fieldOf(source).text = undefined;
    if (mistake) {
      this.session.adopt(reading, "none");
      return this.setup.showMistake(address, mistake);
    }
    returnToBoard();
    if (!link && this.session.scene.isSolved)
      void this.distances.scramble("replace");
  }
}
