// Once a game is won, the moves that lost something are marked in its line.

import type { Review, Scene } from "../../generated/slidebase.js";
import { find, setText } from "../dom.ts";
import { same } from "../memory.ts";

import type { Session } from "../session.ts";
import { counted, grouped } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";

const SEARCH_SECONDS = 5;

export function connectReview(session: Session, jobs: Jobs): void {
  /** The last game that was won. */
  let won: Scene | undefined;
  let review: Review | undefined;

  const isOfLine = (): boolean => {
    const { outset, lineText } = session.scene;
    return same([won?.outset, won?.lineText], [outset, lineText]);
  };

  async function ask(scene: Scene): Promise<void> {
    [won, review] = [scene, undefined];
    const { outset, playedText, notation } = scene;
    const answer = await jobs.background
      .ask(["review", outset, playedText, notation, SEARCH_SECONDS])
      .catch(() => undefined);
    if (won !== scene) return;
    [won, review] = [answer && scene, answer];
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
    const hasTaught = same(won?.outset, scene.outset) && review?.losses?.length;
    const isAnother = !same(
      won?.line.map((it) => it.step),
      scene.line.map((it) => it.step),
    );
    if (hasTaught && isAnother) session.leanOn("review");
    if (scene.isSolved && scene.played > 0 && !isOfLine()) void ask(scene);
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
