// Once a game is won, the moves that lost something are marked in its line.

import type { Review, Scene } from "../../generated/slidebase.js";
import { find, setText } from "../dom.ts";
import { keyOf, same, stepsOf } from "../memory.ts";

import type { Session } from "../session.ts";
import { counted, grouped } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";

const SEARCH_SECONDS = 5;

/** Where the moves are kept whose review has shown a better one. */
const lessonKey = ({ outset }: Scene): string => keyOf(["lesson", outset]);

export function connectReview(session: Session, jobs: Jobs): void {
  /** The last game that was won. */
  let won: Scene | undefined;
  let review: Review | undefined;

  const isOfLine = (): boolean =>
    won !== undefined &&
    same(won.outset, session.scene.outset) &&
    stepsOf(won) === stepsOf(session.scene);

  async function ask(scene: Scene, moves: string): Promise<void> {
    [won, review] = [scene, undefined];
    const { outset, notation } = scene;
    const answer = await jobs.background
      .ask(["review", outset, moves, notation, SEARCH_SECONDS])
      .catch(() => undefined);
    if (won !== scene) return;
    [won, review] = [answer && scene, answer];
    if (answer?.losses?.length)
      session.drafts.set(lessonKey(scene), stepsOf(scene));
    draw();
  }

  function draw(): void {
    const shown = isOfLine() ? review : undefined;
    const losses = new Map(shown?.losses?.map((loss) => [loss.index, loss]));
    for (const [index, item] of find("line").querySelectorAll("li").entries()) {
      const extra = losses.get(index)?.extra;
      item.dataset.loses = extra === undefined ? "" : grouped(extra);
    }
    setText("review", shown ? describe(shown, session.scene) : "");
  }

  session.onChange(({ game }) => {
    if (!game) return;
    const { scene } = session;
    // Whoever has seen a better move has had help with this start.
    const lesson = session.drafts.get(lessonKey(scene));
    if (lesson && lesson !== stepsOf(scene)) session.leanOn("review");
    const isReworded = isOfLine() && won?.notation !== scene.notation;
    if (scene.isSolved && scene.played > 0 && (isReworded || !isOfLine()))
      void ask(scene, scene.playedText);
    else if (isReworded) void ask(scene, scene.lineText);
    draw();
  });
}

function describe({ losses }: Review, { line, played }: Scene): string {
  if (!losses) return "This game is too long to review in a few seconds.";
  if (losses.length === 0) return "";
  const total = losses.reduce((sum, { extra }) => sum + extra, 0);
  const { index, extra, better } =
    losses.find((it) => it.index === played - 1) ?? losses[0];
  const instead = better
    ? `${better} is better`
    : "the goal was already reached";
  const detail = `Move ${index + 1} (${line[index].text}) loses ${grouped(extra)}; ${instead}.`;
  return `${counted(losses.length, "marked move")} lost ${grouped(total)} in all. ${detail}`;
}
