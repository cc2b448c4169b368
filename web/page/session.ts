// The game on the board. Every part of the page changes it here, and is told of each change.

import { Game, Rules } from "../generated/slidebase.js";
import type { Board, Scene, Step } from "../generated/slidebase.js";
import { addressOf, writeAddress } from "./address.ts";
import type { Address, Entry } from "./address.ts";
import { messageOf } from "./wording.ts";

/** What differs from before. Each implies those after it. */
export interface Change {
  puzzle: boolean;
  /** The start or the goal. */
  outset: boolean;
  position: boolean;
}

export interface Mistake {
  field: "puzzle" | "file" | "goal" | "start" | "moves";
  message: string;
}

/** As much of an address as makes sense. */
interface Reading {
  rules?: Rules;
  game?: Game;
  remark?: string;
  mistake?: Mistake;
}

/** Names every puzzle's default goal, and its position. */
const HOME = "home";

export function read({ source, goal, start, moves, at }: Address): Reading {
  const reading: Reading = {};
  let field: Mistake["field"] = "file" in source ? "file" : "puzzle";
  try {
    const rules = (reading.rules = new Rules(source));
    reading.game = new Game(rules, HOME, HOME);
    field = "goal";
    const target = rules.goal(goal?.trim() ? goal : HOME);
    field = "start";
    const found = rules.start(start ?? HOME);
    reading.remark = found.remark;
    reading.game = new Game(rules, found.goal ?? target.name, found.position);
    field = "moves";
    reading.game.replay(moves ?? "");
    if (at === undefined) return reading;
    const { length } = reading.game.scene().line;
    if (!/^\d+$/.test(at) || Number(at) > length) {
      throw new Error(
        `at=${at} in the link must be a number from 0 to ${length}`,
      );
    }
    reading.game.seek(Number(at));
  } catch (error) {
    reading.mistake = { field, message: messageOf(error) };
  }
  return reading;
}

/** Whether two plain values are equal. */
export function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export class Session {
  rules = new Rules({ puzzle: "minus-cube" });
  game = new Game(this.rules, HOME, HOME);
  board: Board = this.rules.board();
  scene: Scene = this.game.scene();
  /** What the player has leant on since the start or the goal changed. */
  readonly aids = new Set<"hints" | "the explorer" | "the solver">();
  readonly #listeners: ((change: Change) => void)[] = [];
  #isFresh = true;

  /** Whether a cost would only repeat the number of moves. */
  get isCostless(): boolean {
    return this.board.contents.every(({ cost }) => cost <= 1);
  }

  onChange(listener: (change: Change) => void): void {
    this.#listeners.push(listener);
  }

  /** With no `entry`, the address stays as it is. */
  show(game: Game, entry?: Entry, rules = this.rules): void {
    const [before, scene] = [this.scene, game.scene()];
    const puzzle =
      this.#isFresh || !same(before.here.source, scene.here.source);
    const outset = puzzle || !same(before.outset, scene.outset);
    const position = outset || !same(before.here, scene.here);
    this.#isFresh = false;
    this.rules = rules;
    this.game = game;
    this.scene = scene;
    if (puzzle) this.board = rules.board();
    if (outset) this.aids.clear();
    if (entry) writeAddress(addressOf(scene), entry);
    for (const listener of this.#listeners) {
      listener({ puzzle, outset, position });
    }
  }

  /** Changes nothing if the address has a mistake. */
  open(address: Address, entry: Entry = "pushState"): Reading {
    const reading = read(address);
    if (reading.game && !reading.mistake) {
      this.show(reading.game, entry, reading.rules);
    }
    return reading;
  }

  /** Moves that follow the line keep the rest of it. */
  play(steps: Step[]): void {
    this.game.play(steps);
    this.show(this.game, "pushState");
  }

  seek(played: number): void {
    this.game.seek(Math.max(played, 0));
    this.show(this.game, "replaceState");
  }
}
