// The page's one state. Every part changes it here, and the screen and the address follow from it.

import { Game, Rules } from "../generated/slidebase.js";
import type {
  Board,
  Question,
  Scene,
  Solution,
  Step,
} from "../generated/slidebase.js";
import { formatAddress } from "./address.ts";
import type { Address } from "./address.ts";
import { recordChange, recordGame } from "./history.ts";
import { Drafts, Findings, keyOf, same } from "./memory.ts";
import { HOME, read } from "./reading.ts";
import type { Reading } from "./reading.ts";

/** What differs from before. Each implies those after it. */
export interface Change {
  puzzle: boolean;
  /** The start or the goal. */
  outset: boolean;
  position: boolean;
  /** The position, or the line of moves. */
  game: boolean;
}

/** What a player can lean on: its name in an address, and in words. */
export const AIDS = {
  hints: "hints",
  explorer: "the explorer",
  solver: "the solver",
  review: "the review",
};
type Aid = keyof typeof AIDS;

/** In the history, a change is a new game, goes on with the same one, replaces the present entry, or came from it. */
export type Entry = "new" | "same" | "replace" | "none";

export class Session {
  rules = new Rules({ puzzle: "minus-cube" });
  game = new Game(this.rules, HOME, HOME);
  board: Board = this.rules.board();
  scene: Scene = this.game.scene();
  readonly drafts = new Drafts();
  readonly findings = new Findings();

  readonly #listeners: ((change: Change) => void)[] = [];
  #isFresh = true;

  /** Whether a cost would only repeat the number of moves. */
  get isCostless(): boolean {
    return this.board.contents.every(({ cost }) => cost <= 1);
  }

  get hasBlocks(): boolean {
    return this.board.layout.look === "blocks";
  }

  /** The puzzle, whatever its metric. */
  get puzzle(): string | undefined {
    const { puzzle, file } = this.scene.outset.source;
    return puzzle ?? file;
  }

  get aids(): Aid[] {
    const used = this.drafts.get(this.#aidsKey)?.split(",") ?? [];
    return (Object.keys(AIDS) as Aid[]).filter((aid) => used.includes(aid));
  }

  get address(): Address {
    const { outset, notation, notations, line, lineText, played } = this.scene;
    return {
      ...outset,
      notation: notation === notations[0] ? undefined : notation,
      moves: lineText,
      at: played < line.length ? String(played) : undefined,
      aids: this.aids.join(),
    };
  }

  /** A listener may be called when nothing has changed but a draft or a finding. */
  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  /** Changes nothing if the address has a mistake. */
  open(address: Address, entry: Entry = "new"): Reading {
    const reading = read(address);
    if (!reading.mistake) this.adopt(reading, entry, address.aids);
    return reading;
  }

  adopt({ rules, game }: Reading, entry: Entry, aids = ""): void {
    if (rules && game) [this.rules, this.game] = [rules, game];
    this.#refresh(entry, aids.split(","));
  }

  /** Moves that follow the line keep the rest of it. */
  play(steps: Step[]): void {
    this.game.play(steps);
    this.#refresh("same");
  }

  seek(played: number, entry: Entry = "same"): void {
    this.game.seek(Math.max(played, 0));
    this.#refresh(entry);
  }

  writeIn(notation: string): void {
    this.game.writeIn(notation);
    this.#refresh("same");
  }

  leanOn(aid: Aid): void {
    if (!this.aids.includes(aid)) this.#refresh("same", [aid]);
  }

  learn(question: Question, news: Partial<Solution>): void {
    this.findings.add(question, news);
    this.redraw();
  }

  /** With no text, the draft is dropped. */
  draft(key: string, text?: string): void {
    this.drafts.set(key, text);
    this.redraw();
  }

  redraw(): void {
    if (!this.#isFresh)
      this.#tell({
        puzzle: false,
        outset: false,
        position: false,
        game: false,
      });
  }

  /** By start and goal, and kept through a reload, since help that was seen cannot be taken back. */
  get #aidsKey(): string {
    const { goal, start } = this.scene.outset;
    return keyOf(["aids", this.puzzle, goal, start]);
  }

  #refresh(entry: Entry, aids: string[] = []): void {
    const [before, scene] = [this.scene, this.game.scene()];
    const puzzle =
      this.#isFresh || !same(before.here.source, scene.here.source);
    const outset = puzzle || !same(before.outset, scene.outset);
    const position = outset || !same(before.here, scene.here);
    const game =
      position ||
      !same([before.line, before.played], [scene.line, scene.played]);
    this.#isFresh = false;
    this.scene = scene;
    if (puzzle) this.board = this.rules.board();
    this.drafts.set(this.#aidsKey, [...this.aids, ...aids].join() || undefined);

    const hash = formatAddress(this.address);
    const isOnward = entry === "same" && scene.played > before.played;
    if (entry === "new") recordGame(hash);
    else if (entry !== "none") recordChange(hash, isOnward ? scene.played : 0);
    this.#tell({ puzzle, outset, position, game });
  }

  #tell(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }
}
