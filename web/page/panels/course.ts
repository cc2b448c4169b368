// For students: input.txt to output.txt, the comparison of algorithms, and marking.

import { checkOrder, exerciseIn } from "../../generated/slidebase.js";
import type { Habits, Question, Trial } from "../../generated/slidebase.js";
import {
  find,
  make,
  onClick,
  onSubmit,
  row,
  setText,
  watchWaiting,
} from "../dom.ts";
import { Field } from "../field.ts";
import { keyOf } from "../memory.ts";
import type { Session } from "../session.ts";
import { brief, grouped, messageOf } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { Cancelled } from "../work/lane.ts";
import { Exercise } from "./exercise.ts";
import { returnToBoard } from "./tabs.ts";

/** What each algorithm of a comparison is given, as on the command line. */
const TRIAL_SECONDS = 2;
const GRADES = {
  optimal: "✓ Correct and optimal",
  "not optimal": "△ Correct, but not optimal",
  incomplete: "✗ Incomplete",
  wrong: "✗ Wrong",
};

type Result = "printout" | "comparison" | "mark";

export class CoursePanel {
  readonly #exercise: Exercise;
  readonly #answer: Field;
  readonly #order: Field;
  readonly #turn: Field;
  readonly #heuristic: Field;
  /** What each result answers. It is shown only while that is still asked. */
  readonly #answered = new Map<Result, string>();

  constructor(
    private readonly session: Session,
    private readonly jobs: Jobs,
  ) {
    this.#exercise = new Exercise(session);
    this.#answer = new Field(session, "answer").acceptFiles();
    this.#order = new Field(session, "order");
    this.#turn = new Field(session, "turn");
    this.#heuristic = new Field(session, "heuristic");
    const input = this.#exercise.field;
    onSubmit("input-form", () =>
      this.#withInput(input, (text) => this.#run(text)),
    );
    onSubmit("answer-form", () =>
      this.#withInput(this.#answer, (text) => this.#mark(text)),
    );
    onClick("compare", () =>
      this.#withInput(input, (text) => this.#compare(text)),
    );
    onClick("show-exercise", () =>
      this.#withInput(input, (_, boards) => this.#show(boards)),
    );
    session.onChange(() => this.#draw());
  }

  #question(result: Result): string {
    const order = [this.#order, this.#turn];
    const fields = {
      printout: [...order, this.#heuristic],
      comparison: order,
      mark: [this.#answer],
    };
    return keyOf(
      [this.#exercise.field, ...fields[result]].map(({ text }) => text),
    );
  }

  #draw(): void {
    for (const [result, question] of this.#answered)
      find(result).hidden = question !== this.#question(result);
  }

  /** Gives what to call when the result is in place, which says whether it is still wanted. */
  #begin(result: Result): () => boolean {
    const question = this.#question(result);
    return () => {
      this.#answered.set(result, question);
      this.#draw();
      return !find(result).hidden;
    };
  }

  /** Does `work` if input.txt reads. If the work fails, the message goes below `blamed`. */
  async #withInput(
    blamed: Field,
    work: (input: string, boards: Question) => Promise<void> | void,
  ): Promise<void> {
    const { field } = this.#exercise;
    const boards = field.read(exerciseIn);
    this.#exercise.putOnBoard();
    try {
      if (boards) await work(field.text, boards);
    } catch (error) {
      if (!(error instanceof Cancelled)) blamed.complain(messageOf(error));
    }
  }

  #habits(): Habits | undefined {
    const order = this.#order.read(checkOrder);
    if (order === undefined)
      return void (find<HTMLDetailsElement>("habits").open = true);
    return {
      order,
      byBlank: this.#turn.text === "blank",
      heuristic: this.#heuristic.text,
    };
  }

  async #run(input: string): Promise<void> {
    const [habits, reveal, hasWaited] = [
      this.#habits(),
      this.#begin("printout"),
      watchWaiting(),
    ];
    if (!habits) return;
    const { output, openLists, difference } = await this.jobs.run(
      "Solving input.txt",
      ["answer", input, habits],
    );
    setText("output", output);
    setText("difference", difference ? `No path, since ${difference}.` : "");
    setText("open-lists", openLists);
    find("open-lists").parentElement!.hidden = !openLists;
    find<HTMLAnchorElement>("download").href =
      `data:text/plain,${encodeURIComponent(output)}`;
    if (reveal() && hasWaited()) find("output").focus();
  }

  async #compare(input: string): Promise<void> {
    const [habits, reveal, hasWaited] = [
      this.#habits(),
      this.#begin("comparison"),
      watchWaiting(),
    ];
    if (!habits) return;
    find("trials").replaceChildren();
    // It stands until the last row has come.
    find("unfinished").hidden = false;
    for (let index = 0; ; index++) {
      const trial = await this.jobs.run("Comparing algorithms", [
        "trial",
        input,
        habits,
        index,
        TRIAL_SECONDS,
      ]);
      if (!trial) return void (find("unfinished").hidden = true);
      find("trials").append(trialRow(trial));
      if (!reveal()) return;
      if (index === 0 && hasWaited()) find("trial-table").focus();
    }
  }

  async #mark(input: string): Promise<void> {
    const [reveal, hasWaited] = [this.#begin("mark"), watchWaiting()];
    this.#answer.complain("");
    const { grade, findings } = await this.jobs.run("Marking", [
      "mark",
      input,
      this.#answer.text,
    ]);
    const list = make(
      "ul",
      {},
      ...findings.map((finding) => make("li", {}, finding)),
    );
    find("mark").dataset.grade = grade;
    find("mark").replaceChildren(make("strong", {}, GRADES[grade]), list);
    if (reveal() && hasWaited())
      find("mark").scrollIntoView({ block: "nearest" });
  }

  /** With the path of output.txt, if that has been written. */
  #show(boards: Question): void {
    const moves = find("printout").hidden ? "" : find("output").textContent;
    const aids = moves && "solver";
    const { mistake } = this.session.open({ ...boards, moves, at: "0", aids });
    if (mistake) this.#exercise.field.complain(mistake.message);
    else returnToBoard();
  }
}

function trialRow({
  algorithm,
  heuristic,
  cost,
  moves,
  generated,
  seconds,
}: Trial): HTMLElement {
  const figures = [cost, moves].map((value) => (value ? brief(value) : "–"));
  return row(
    algorithm,
    heuristic ?? "–",
    ...figures,
    grouped(generated),
    seconds.toFixed(3),
  );
}
