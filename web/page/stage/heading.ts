// What the game is: the puzzle's name, the challenge, the goal and the costs.

import type { Board } from "../../generated/slidebase.js";
import { parseAddress } from "../address.ts";
import { BoardView } from "../board/view.ts";
import { find, setText } from "../dom.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import { grouped } from "../wording.ts";

/** A goal of more cells across would be too small to read beside the board, and goes below it. */
const LARGEST_BESIDE = 5.5;

export function connectHeading(session: Session): void {
  const goal = new BoardView(session, find("target"), "div");

  session.onChange(({ outset: isNew }) => {
    if (!isNew) return;
    const { board, scene } = session;
    const { outset, target } = scene;
    const { source } = outset;
    const builtIn = source.puzzle;
    const choices = [...find("puzzles").querySelectorAll("button")];
    const choice =
      choices.find((it) => it.value === builtIn) ?? find("other-puzzle");
    for (const it of choices) it.ariaCurrent = String(it === choice);
    const title =
      board.name ?? choice.dataset.title ?? `A board ${board.shape}`;
    document.title = `${title} · slidebase`;
    setText("title", title);

    find("challenges").hidden = builtIn !== "minus-cube";
    find("levels").hidden = builtIn === "minus-cube";
    const isOneBoard = target.templates === 1 && !target.cells.includes("?");
    let task = isOneBoard
      ? "Slide the pieces until they match the goal."
      : `To win: ${target.rule}.`;
    if (session.hasBlocks && !isOneBoard)
      task = "Drag the blocks until the red one is where the goal shows it.";
    if (
      session.hasBlocks &&
      board.description &&
      outset.goal === board.goals[0]
    )
      task = "Drag the blocks.";
    for (const link of find("challenges").querySelectorAll("a")) {
      const challenge = parseAddress(link.hash);
      const hasGoal = same(
        [challenge.source.puzzle, challenge.goal],
        [builtIn, outset.goal],
      );
      const isCurrent = hasGoal && challenge.start === outset.start;
      link.ariaCurrent = String(isCurrent);
      // From any start, a challenge's words are plainer than a list of cells.
      if (isCurrent || (hasGoal && !isOneBoard)) task = link.dataset.task!;
    }

    const rules = [
      board.description,
      task,
      board.layout.wraps &&
        "A piece that leaves one edge comes back at the other.",
      !scene.hasEqualCosts && describeCosts(board),
    ];
    setText("task", rules.filter(Boolean).join(" "));

    const { width, height } = board.layout;
    find("stage").classList.toggle(
      "large",
      !session.hasBlocks && Math.max(width, height) > LARGEST_BESIDE,
    );
    goal.draw(target.cells, target.cells);
    goal.host.ariaLabel = `Goal: ${target.rule}`;
    const many = `One of ${grouped(target.templates)} goals`;
    setText(
      "target-caption",
      target.templates > 1 && !session.hasBlocks ? many : "Goal",
    );
  });
}

function describeCosts({ contents }: Board): string {
  const pieces = contents.filter(({ kind }) => kind === "piece");
  if (pieces.every(({ name, cost }) => name === String(cost)))
    return "A move costs the number on its piece.";
  const costs = pieces.map(({ name, cost }) => `${name} costs ${cost}`);
  return `Moving ${costs.join(", ")}.`;
}
