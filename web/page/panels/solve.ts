// Finding a route from the position on the board, and counting routes.

import type { Progress, Solution } from "../../generated/slidebase.js";
import { addressOf } from "../address.ts";
import { button, find, onClick, onSubmit, setText } from "../dom.ts";
import { read, same } from "../session.ts";
import type { Session } from "../session.ts";
import type { Score } from "../stage/score.ts";
import { counted, grouped, messageOf, sentence } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { Cancelled } from "../work/lane.ts";
import type { Call } from "../work/lane.ts";
import { returnToBoard } from "./tabs.ts";

export class SolvePanel {
  /** How many searches have begun. One that a later search cancels says nothing. */
  #searches = 0;
  /** The line that the result describes, until the player leaves it. */
  #described?: string;

  constructor(
    private readonly session: Session,
    private readonly jobs: Jobs,
    private readonly score: Score,
  ) {
    onClick("solve", () => this.#solve(["solve", session.scene.here]));
    onClick("solve-quickly", () => {
      const seconds = Number(find<HTMLSelectElement>("seconds").value);
      return this.#solve(["solveQuickly", session.scene.here, seconds]);
    });
    onSubmit("count-form", () => this.#count());
    session.onChange(({ outset, position }) => {
      const hasLeft =
        (this.#described ?? session.scene.lineText) !== session.scene.lineText;
      if (outset || hasLeft) this.#report("");
      if (position) setText("count", "");
    });
  }

  async #solve(call: Call<"solve"> | Call<"solveQuickly">): Promise<void> {
    const { scene } = this.session;
    const search = ++this.#searches;
    let [found, ending] = [nothingYet(), ""];
    this.#report("");
    try {
      found = await this.jobs.run<(typeof call)[0]>(
        "Solving",
        call,
        (progress) => {
          found = updated(found, progress);
        },
      );
    } catch (error) {
      ending =
        error instanceof Cancelled
          ? "Cancelled. "
          : `${sentence(messageOf(error))} `;
    }
    this.score.learn(scene.here, found.distance);
    if (search !== this.#searches) return;

    const steps = found.route?.steps ?? [];
    const show = (): void => {
      if (steps.length > 0) {
        const { game, rules } = read(addressOf(scene));
        game!.play(steps);
        game!.seek(scene.played);
        this.session.show(game!, "pushState", rules);
        this.session.aids.add("the solver");
        setText(
          "advice",
          `Found a route of ${counted(steps.length, "move")}. Press ▷ to play it.`,
        );
        returnToBoard();
      }
      this.#report(ending + summary(found), this.session.scene.lineText);
    };
    const now = this.session.scene;
    if (same([scene.outset, scene.here], [now.outset, now.here])) return show();
    // The player has moved on, and must not lose those moves unasked.
    this.#report(`${ending}For ${scene.here.start}: ${summary(found)} `);
    if (steps.length > 0)
      find("solution").append(button("link", show, "Show this route"));
  }

  #report(text: string, line?: string): void {
    this.#described = line;
    setText("solution", text);
  }

  async #count(): Promise<void> {
    const { here } = this.session.scene;
    const { value } = find<HTMLInputElement>("within");
    const most = value === "" ? undefined : Number(value);
    const words = (count: string): string =>
      most === undefined
        ? `${counted(count, "optimal route")}.`
        : `${counted(count, "route")} within a cost of ${grouped(most)}.`;
    setText("count", "");
    const answer = this.jobs.run("Counting routes", ["count", here, most]);
    const text = await answer.then(words, (error) =>
      sentence(messageOf(error)),
    );
    setText(
      "count",
      same(here, this.session.scene.here) ? text : `For ${here.start}: ${text}`,
    );
  }
}

function nothingYet(): Solution {
  return { route: undefined, distance: { is: "atLeast", cost: 0 } };
}

/** What a search would leave if it were cancelled now. */
function updated(found: Solution, progress: Progress): Solution {
  if (!("bound" in progress) || found.distance.is === "infinite") return found;
  const route = "steps" in progress ? progress : found.route;
  const cost = Math.max(progress.bound, found.distance.cost);
  return { route, distance: { is: "atLeast", cost } };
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
