// The distance of the position on the board, and the value of every move.

import type {
  Appraisal,
  Exploration,
  Question,
} from "../../generated/slidebase.js";
import { button, find, onClick, row, setText } from "../dom.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import type { Player } from "../stage/player.ts";

import { brief, grouped, messageOf, sentence } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { Cancelled } from "../work/lane.ts";

const SEARCH_SECONDS = 2;

export class Explorer {
  readonly #toggle = find<HTMLInputElement>("explore");
  #isAsking = false;

  constructor(
    private readonly session: Session,
    private readonly jobs: Jobs,
    private readonly player: Player,
  ) {
    this.#toggle.addEventListener("change", () => this.#refresh());
    session.onChange(({ position }) => position && this.#refresh());
    onClick("explore-longer", () => {
      const { here } = session.scene;
      return this.#show(
        here,
        jobs.run("Valuing every move", ["explore", here]),
      );
    });
  }

  #refresh(): void {
    find("explorer").hidden = !this.#toggle.checked;
    this.player.showBadges([]);
    if (!this.#toggle.checked) return;
    if (!this.session.scene.isSolved) this.session.leanOn("explorer");
    // The old rows stay, so that the table does not jump, but they cannot be used.
    find("explorer").ariaBusy = "true";
    if (!this.#isAsking) void this.#catchUp();
  }

  /** Asks one question at a time, so that quick moves leave no queue. */
  async #catchUp(): Promise<void> {
    this.#isAsking = true;
    while (this.#toggle.checked && find("explorer").ariaBusy === "true") {
      const { here } = this.session.scene;
      await this.#show(
        here,
        this.jobs.background.ask(["explore", here, SEARCH_SECONDS]),
      );
    }
    this.#isAsking = false;
  }

  async #show(question: Question, answer: Promise<Exploration>): Promise<void> {
    const found = await answer.catch((error) =>
      error instanceof Cancelled ? undefined : messageOf(error),
    );
    if (found === undefined) return;
    if (!this.#toggle.checked || !same(question, this.session.scene.here))
      return;
    const isFailure = typeof found === "string";
    const moves = isFailure ? [] : found.moves;
    const hadFocus = find("values").contains(document.activeElement);
    find("explorer").ariaBusy = "false";
    setText(
      "distance",
      isFailure
        ? sentence(found)
        : `Distance to the goal: ${brief(found.distance)}`,
    );
    find("explorer").classList.toggle("costless", this.session.isCostless);
    find("values").replaceChildren(...moves.map((move) => this.#row(move)));
    if (hadFocus) find("values").querySelector("button")?.focus();
    find("explore-longer").hidden =
      !isFailure && moves.every((move) => move.distance.is !== "atLeast");
    if (!isFailure) this.session.learn(question, { distance: found.distance });
    // A piece with several moves shows its best, which comes first.
    this.player.showBadges(
      moves
        .filter((move) => move.distance.is === "exactly")
        .map(({ step, distance, loss }) => ({
          cell: step.from,
          text: brief(distance),
          isBest: loss === 0,
        })),
    );
  }

  #row({ step, distance, loss }: Appraisal): HTMLElement {
    const play = (): void => {
      if (find("explorer").ariaBusy === "false") this.session.play([step]);
    };
    const { cost } = this.session.scene.options.find((it) =>
      same(it.step, step),
    )!;
    const worth =
      loss === undefined
        ? "–"
        : loss === 0
          ? "★ best"
          : `loses ${grouped(loss)}`;
    const move = button("link", play, this.player.describe(step));
    const element = row(move, grouped(cost), brief(distance), worth);
    element.classList.toggle("best", loss === 0);
    return element;
  }
}
