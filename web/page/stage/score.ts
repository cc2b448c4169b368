// The moves made, the best that can be done, and how the two compare.

import type { Value } from "../../generated/slidebase.js";
import { find, setText } from "../dom.ts";
import { AIDS } from "../session.ts";
import type { Session } from "../session.ts";
import { brief, counted, grouped } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { Cancelled } from "../work/lane.ts";

const SEARCH_SECONDS = 3;

export function connectScore(session: Session, jobs: Jobs): void {
  session.onChange(({ outset: isNew }) => {
    const { outset, played, spent, isSolved } = session.scene;
    const least = session.findings.about(outset)?.distance;
    if (isNew && (least?.is ?? "atLeast") === "atLeast") {
      jobs.background.ask(["solve", outset, SEARCH_SECONDS]).then(
        (found) => session.learn(outset, found),
        // Nobody asked for this search. One that is asked for reports its failure.
        (error) => error instanceof Cancelled || session.learn(outset, {}),
      );
    }
    setText("played", grouped(played));
    setText("spent", grouped(spent));
    find("spent").parentElement!.hidden = session.isCostless;
    setText("least", least ? brief(least) : "…");
    setText("verdict", verdict(session, least));
    find("verdict").classList.toggle("won", isSolved && played > 0);
  });
}

function verdict({ scene, game, aids }: Session, least?: Value): string {
  const { played, spent } = scene;
  if (least?.is === "infinite")
    return `There is no route: ${game.whyUnsolvable()}.`;
  if (!scene.isSolved) return "";
  if (played === 0) return "This is the goal already. Scramble it to play.";
  const cost = spent === played ? "" : `, at a cost of ${grouped(spent)}`;
  const list = new Intl.ListFormat("en").format(aids.map((aid) => AIDS[aid]));
  const solved = `Solved in ${counted(played, "move")}${cost}${list && `, with ${list}`}.`;
  if (!least) return solved;
  game.learn(least);
  return `${solved} Score: ${game.score()}.`;
}
