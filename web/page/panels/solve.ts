// Finding a route from the position on the board, and counting routes.

import type { Progress, Scene, Solution } from "../../generated/slidebase.js";
import type { Address } from "../address.ts";
import {
  button,
  find,
  onClick,
  onSubmit,
  setText,
  watchWaiting,
} from "../dom.ts";
import { same, stepsOf } from "../memory.ts";
import { read } from "../reading.ts";
import type { Session } from "../session.ts";
import { counted, grouped, messageOf, sentence } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { Cancelled } from "../work/lane.ts";
import type { Call } from "../work/lane.ts";
import { returnToBoard } from "./tabs.ts";

/** A search, and the game as it stood when it was asked for. */
interface Search {
  scene: Scene;
  address: Address;
  /** Once it has ended: what went wrong, if anything. */
  ending?: string;
  /** The steps of the line that shows its route. */
  line?: string;
}

export class SolvePanel {
  #search?: Search;

  constructor(
    private readonly session: Session,
    private readonly jobs: Jobs,
  ) {
    onClick("solve", () => this.#solve(["solve", session.scene.here]));
    onClick("solve-quickly", () => {
      const seconds = Number(find<HTMLSelectElement>("seconds").value);
      return this.#solve(["solveQuickly", session.scene.here, seconds]);
    });
    onSubmit("count-form", () => this.#count());
    session.onChange(({ outset, position, game }) => {
      const line = this.#search?.line;
      const hasLeft = game && line && line !== stepsOf(session.scene);
      if (outset || hasLeft) this.#search = undefined;
      if (!this.#search) setText("solution", "");
      if (position) setText("count", "");
    });
  }

  async #solve(call: Call<"solve"> | Call<"solveQuickly">): Promise<void> {
    const { session } = this;
    const { scene, address } = session;
    const search: Search = (this.#search = { scene, address });
    const hasWaited = watchWaiting();
    setText("solution", "");
    session.learn(scene.here, { route: scene.ahead });
    try {
      const learn = (progress: Progress): void =>
        session.learn(scene.here, newsIn(progress));
      session.learn(
        scene.here,
        await this.jobs.run<(typeof call)[0]>("Solving", call, learn),
      );
      search.ending = "";
    } catch (error) {
      search.ending =
        error instanceof Cancelled
          ? "Cancelled. "
          : `${sentence(messageOf(error))} `;
    }
    if (search !== this.#search) return;

    const found = session.findings.about(scene.here)!;
    if (
      same(scene.here, session.scene.here) &&
      scene.playedText === session.scene.playedText
    ) {
      return this.#show(search, found, hasWaited());
    }
    // The player has moved on, and must not lose those moves unasked.
    setText(
      "solution",
      `${search.ending}For ${scene.here.start}: ${summary(found)} `,
    );
    if (found.route?.steps.length) {
      find("solution").append(
        button(
          "link",
          () => this.#show(search, found, true),
          "Show this route",
        ),
      );
    }
  }

  #show(search: Search, found: Solution, mayFocus: boolean): void {
    const { scene, address, ending } = search;
    const steps = found.route?.steps ?? [];
    if (steps.length > 0) {
      const reading = read(address);
      const game = reading.game!;
      game.play(steps);
      game.seek(scene.played);
      // The metric may have joined the route's first move to the last that was played.
      if (!same(game.scene().here, scene.here)) game.seek(scene.played - 1);
      this.session.adopt(reading, "replace", "solver");
      setText(
        "advice",
        `Found a route of ${counted(steps.length, "move")}. Press ▷ to play it.`,
      );
      if (mayFocus) returnToBoard();
    }
    search.line = stepsOf(this.session.scene);
    setText("solution", ending + summary(found));
  }

  /** At the goal there is nothing to count, so the start is meant. */
  async #count(): Promise<void> {
    const { outset, here, isSolved, played } = this.session.scene;
    const { value } = find<HTMLInputElement>("within");
    const most = value === "" ? undefined : Number(value);
    const origin =
      played === 0 ? "" : isSolved ? " from the start" : " from here";
    const words = (count: string): string =>
      most === undefined
        ? `${counted(count, "optimal route")}${origin}.`
        : `${counted(count, "route")}${origin} within a cost of ${grouped(most)}.`;
    setText("count", "");
    if (isSolved && played === 0)
      return setText("count", "This is the goal already.");
    const question = isSolved ? outset : here;
    const answer = this.jobs.run("Counting routes", ["count", question, most]);
    const text = await answer.then(words, (error) =>
      sentence(messageOf(error)),
    );
    const now = this.session.scene;
    if (same(outset, now.outset))
      setText(
        "count",
        same(here, now.here) ? text : `For ${question.start}: ${text}`,
      );
  }
}

/** What is worth keeping if the search is cancelled. */
function newsIn(progress: Progress): Partial<Solution> {
  if (!("bound" in progress)) return {};
  const route = "route" in progress ? progress.route : undefined;
  return { route, distance: { is: "atLeast", cost: progress.bound } };
}

function summary({ route, distance }: Solution): string {
  if (distance.is === "infinite") return "There is no route.";
  const bound =
    distance.cost > 0
      ? ` No route costs less than ${grouped(distance.cost)}.`
      : "";
  if (!route) return `No route was found.${bound}`;
  if (route.steps.length === 0) return "This is the goal already.";
  const size = `${counted(route.steps.length, "move")}, cost ${grouped(route.cost)}`;
  return distance.is === "exactly"
    ? `An optimal route: ${size}.`
    : `A good route: ${size}.${bound}`;
}
