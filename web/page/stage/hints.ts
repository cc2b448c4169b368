// The next move of a good route.

import { onClick, setText } from "../dom.ts";
import { same } from "../memory.ts";
import type { Session } from "../session.ts";
import { messageOf, sentence } from "../wording.ts";
import type { Jobs } from "../work/jobs.ts";
import { onKey } from "./keys.ts";
import type { Player } from "./player.ts";

const SEARCH_SECONDS = 1.5;

export function connectHints(
  session: Session,
  jobs: Jobs,
  player: Player,
): void {
  let isOptimal = false;

  /** Says why, if it finds no route. */
  async function search(): Promise<string> {
    const { scene } = session;
    const call = ["solveQuickly", scene.here, SEARCH_SECONDS] as const;
    // A hint must not cancel a long search.
    if (!session.findings.about(scene.here)?.route) {
      session.learn(
        scene.here,
        await (jobs.isBusy
          ? jobs.background.ask([...call])
          : jobs.run("Looking for a hint", [...call])),
      );
    }
    const { route, distance } = session.findings.about(scene.here)!;
    if (route && same(scene.here, session.scene.here)) {
      session.game.advise(route.steps);
      isOptimal = distance.is === "exactly";
    }
    return distance.is === "infinite"
      ? "the goal cannot be reached"
      : "the search takes too long";
  }

  async function hint(): Promise<void> {
    const { here, isSolved } = session.scene;
    if (isSolved) return setText("advice", "No hint: this is the goal.");
    setText("advice", "Looking for a hint…");
    const obstacle = session.game.hint() ? "" : await search().catch(messageOf);
    if (!same(here, session.scene.here)) return;
    const step = session.game.hint();
    if (!step) return setText("advice", sentence(`no hint: ${obstacle}`));
    session.leanOn("hints");
    player.showHint(step);
    const doubt = isOptimal
      ? ""
      : " It is a good move, but perhaps not the best.";
    setText("advice", `Hint: slide ${player.describe(step)}.${doubt}`);
  }

  onClick("hint", hint);
  onKey("h", () => void hint());
}
