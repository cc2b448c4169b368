// Dealing positions, and the histogram of a complete table.

import type { Census, Deal, Question } from "../../generated/slidebase.js";

import {
  button,
  find,
  make,
  onClick,
  onSubmit,
  row,
  setText,
  watchWaiting,
} from "../dom.ts";
import { Field } from "../field.ts";
import { same } from "../memory.ts";
import type { Entry, Session } from "../session.ts";
import { onKey } from "../stage/keys.ts";
import { counted, grouped, messageOf, sentence } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { Cancelled } from "../work/lane.ts";
import { returnToBoard } from "./tabs.ts";

export class DistancesPanel {
  readonly #amount: Field;
  /** The histogram on show, and the question that it answers. */
  #counted?: { question: Question; census: Census };

  constructor(
    private readonly session: Session,
    private readonly jobs: Jobs,
  ) {
    this.#amount = new Field(session, "amount", { isPerPuzzle: true });
    for (const level of find("levels").querySelectorAll("button")) {
      level.onclick = () =>
        void this.scramble("new", {
          by: "difficulty",
          amount: Number(level.value),
        });
    }
    onClick("scramble", () => this.scramble());
    onKey("s", () => void this.scramble());
    onSubmit("deal-form", () => {
      const by = find<HTMLSelectElement>("deal-by").value as
        "distance" | "walk";
      return this.#dealAt({ by, amount: Number(this.#amount.text) });
    });
    onClick("distances-tab", () => this.#refresh());
    onClick("build", () => {
      const { outset } = session.scene;
      return this.#show(
        outset,
        jobs.run("Building the complete table", ["census", outset, true]),
      );
    });
    onClick("hardest", () => {
      const { hardest } = this.#counted!.census;
      const next =
        (hardest.indexOf(session.scene.outset.start) + 1) % hardest.length;
      session.open({ ...session.scene.outset, start: hardest[next] });
      returnToBoard();
    });
    session.onChange(({ outset }) => {
      if (!outset) return;
      if (!find("distances-panel").hidden) void this.#refresh();
    });
  }

  async scramble(
    entry: Entry = "new",
    deal: Deal = { by: "chance" },
  ): Promise<void> {
    await this.#deal(deal, entry).catch((error) => {
      if (!(error instanceof Cancelled))
        setText("advice", sentence(messageOf(error)));
    });
  }

  async #dealAt(deal: Deal): Promise<void> {
    this.#amount.complain("");
    const hasWaited = watchWaiting();
    await this.#deal(deal, "new").then(
      () => hasWaited() && returnToBoard(),
      (error) => {
        if (!(error instanceof Cancelled))
          this.#amount.complain(messageOf(error));
      },
    );
  }

  async #deal(deal: Deal, entry: Entry): Promise<void> {
    const { outset } = this.session.scene;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const start = await this.jobs.run("Dealing", ["deal", outset, deal, seed]);
    if (same(outset, this.session.scene.outset))
      this.session.open(
        { ...outset, start, notation: this.session.address.notation },
        entry,
      );
  }

  /** For blocks, a table is of what one start can reach. */
  #hasTableOf({ source, goal, start }: Question): boolean {
    const { outset } = this.session.scene;
    if (this.session.hasBlocks && start !== outset.start) return false;
    return same([source, goal], [outset.source, outset.goal]);
  }

  async #refresh(): Promise<void> {
    if (this.#counted && this.#hasTableOf(this.#counted.question)) return;
    const { outset } = this.session.scene;
    this.#counted = undefined;
    find("census").hidden = find("build").hidden = true;
    setText("census-summary", "Counting…");
    await this.#show(
      outset,
      this.jobs.background.ask(["census", outset, false]),
    );
  }

  async #show(
    question: Question,
    answer: Promise<Census | undefined>,
  ): Promise<void> {
    const census = await answer.catch(messageOf);
    if (!this.#hasTableOf(question)) return;
    find("build").hidden = typeof census === "object";
    find("census").hidden = typeof census !== "object";
    if (typeof census !== "object") {
      const need =
        "this needs the complete table, which is too large to build in a moment";
      return setText("census-summary", sentence(census ?? need));
    }
    this.#counted = { question, census };
    const [greatest, count] = census.histogram.at(-1)!;
    const hardest = `The greatest distance is ${grouped(greatest)}, for ${grouped(count)} of them.`;
    setText(
      "census-summary",
      `${counted(census.total, "position")} can ${this.session.hasBlocks ? "be reached from this start" : "reach the goal"}. ${hardest}`,
    );
    this.#drawHistogram(census);
  }

  #drawHistogram({ histogram }: Census): void {
    const most = histogram.reduce(
      (most, [, count]) => Math.max(most, Number(count)),
      0,
    );
    find("histogram").replaceChildren();
    for (const [amount, count] of histogram) {
      const bar = make("div", { className: "bar" });
      bar.style.width = `${(100 * Number(count)) / most}%`;
      const deal = button(
        "link",
        () => void this.#dealAt({ by: "distance", amount }),
        grouped(amount),
      );
      deal.ariaLabel = `Deal at distance ${amount}`;
      find("histogram").append(row(deal, grouped(count), bar));
    }
  }
}
