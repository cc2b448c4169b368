// Starts the library, joins the parts of the page, and follows the address.

import init from "../generated/slidebase.js";
import { parseAddress, strangeKeys } from "./address.ts";
import { find, setText } from "./dom.ts";
import { catchDroppedFiles } from "./field.ts";
import { watchHistory } from "./history.ts";
import { CoursePanel } from "./panels/course.ts";
import { DistancesPanel } from "./panels/distances.ts";
import { Explorer } from "./panels/explorer.ts";
import { PuzzlePanel } from "./panels/puzzle.ts";
import { SetupPanel } from "./panels/setup.ts";
import { SolvePanel } from "./panels/solve.ts";
import { connectTabs } from "./panels/tabs.ts";
import { read } from "./reading.ts";
import { Session } from "./session.ts";
import { connectHints } from "./stage/hints.ts";
import { connectHeading } from "./stage/heading.ts";
import { onKey } from "./stage/keys.ts";
import { connectLine } from "./stage/line.ts";
import { Player } from "./stage/player.ts";
import { connectReview } from "./stage/review.ts";
import { connectScore } from "./stage/score.ts";
import { connectSharing } from "./stage/sharing.ts";
import { messageOf } from "./wording.ts";
import { Jobs } from "./work/jobs.ts";

/** The WebAssembly module, in gzip and base 64. bundle.js fills it in. */
declare const PACKED_MODULE: string;

function unpackModule(): Promise<ArrayBuffer> {
  const text = atob(PACKED_MODULE);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const gunzip = new DecompressionStream("gzip");
  return new Response(
    new Response(packed).body!.pipeThrough(gunzip),
  ).arrayBuffer();
}

async function start(): Promise<void> {
  const module = await unpackModule();
  await init({ module_or_path: module });
  const session = new Session();
  const jobs = new Jobs(module);
  session.onChange(({ outset, game }) => {
    if (outset) jobs.cancel();
    if (game) for (const id of ["notice", "advice"]) setText(id, "");
  });

  const player = new Player(session);
  connectScore(session, jobs);
  connectHeading(session);
  connectLine(session);
  connectReview(session, jobs);
  connectSharing(session);
  connectHints(session, jobs, player);
  connectTabs();
  catchDroppedFiles();
  onKey("escape", () => jobs.cancelForeground());
  new Explorer(session, jobs, player);
  new SolvePanel(session, jobs);
  new CoursePanel(session, jobs);
  const setup = new SetupPanel(session);
  const distances = new DistancesPanel(session, jobs);
  const puzzles = new PuzzlePanel(session, setup, distances);

  function open(hash: string): void {
    const firstChallenge = find("challenges").querySelector("a")!.hash;
    const address = parseAddress(hash || firstChallenge);
    const reading = read(address);
    const { game, mistake, remark } = reading;
    session.adopt(reading, "none", address.aids);
    const strange = strangeKeys(hash).map((key) => `“${key}”`);
    if (mistake) {
      setText(
        "notice",
        "This link has a mistake. It is shown below its field.",
      );
      if (game) setup.showMistake(address, mistake);
      else puzzles.showMistake(address, mistake);
    } else if (strange.length > 0) {
      setText("notice", `Skipped in this link: ${strange.join(", ")}.`);
    } else {
      setText("notice", remark ?? "");
    }
  }

  function step(by: number): boolean {
    const { played } = session.scene;
    session.seek(played + by, "replace");
    return session.scene.played !== played;
  }

  find("page").hidden = false;
  watchHistory({ open, step });
}

start().catch((error) => {
  const advice = "It needs a recent browser, with WebAssembly turned on.";
  setText("notice", `The page cannot start: ${messageOf(error)}. ${advice}`);
});
