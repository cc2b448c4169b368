// The moves made, the best that can be done, and how the two compare.

import type { Question, Value } from "../../generated/slidebase.js";
import { find, setText } from "../dom.ts";
import { same } from "../session.ts";
import type { Session } from "../session.ts";
import { brief, counted, grouped } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";

const SEARCH_SECONDS = 3;

export class Score {
  /** The distance of the start. */
  #least?: Value;

  constructor(
    private readonly session: Session,
    jobs: Jobs,
  ) {
    session.onChange(({ outset: isNew }) => {
      if (isNew) {
        const { outset } = session.scene;
        this.#least = undefined;
        jobs.background.ask(["solve", outset, SEARCH_SECONDS]).then(
          ({ distance }) => this.learn(outset, distance),
          // Nobody asked for this search. One that is asked for reports its failure.
          () => this.learn(outset, { is: "atLeast", cost: 0 }),
        );
      }
      // Back and Forward bring the same game afresh.
      if (this.#least) session.game.learn(this.#least);
      this.#draw();
    });
  }

  /** Takes what any search has proved, if it is about the start and says more than was known. */
  learn(question: Question, distance: Value): void {
    if (same(question, this.session.scene.outset)) {
      this.#least = this.session.game.learn(distance);
      this.#draw();
    }
  }

  #draw(): void {
    const { played, spent, isSolved } = this.session.scene;
    setText("played", grouped(played));
    setText("spent", grouped(spent));
    find("spent").parentElement!.hidden = this.session.isCostless;
    setText("least", this.#least ? brief(this.#least) : "…");
    setText("verdict", this.#verdict());
    find("verdict").classList.toggle("won", isSolved && played > 0);
  }

  #verdict(): string {
    const { scene, game, aids } = this.session;
    const [least, { played, spent }] = [this.#least, scene];
    if (least?.is === "infinite")
      return `There is no route: ${game.whyUnsolvable()}.`;
    if (!scene.isSolved) return "";
    if (played === 0) return "This is the goal already. Scramble it to play.";
    const cost = spent === played ? "" : `, at a cost of ${grouped(spent)}`;
    const help =
      aids.size > 0 ? `, with ${new Intl.ListFormat("en").format(aids)}` : "";
    const solved = `Solved in ${counted(played, "move")}${cost}${help}.`;
    return least ? `${solved} Score: ${game.score()}.` : solved;
  }
}
