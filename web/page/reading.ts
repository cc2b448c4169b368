// Making a game of an address, and finding which of its parts is at fault if that fails.

import { Game, Rules } from "../generated/slidebase.js";
import type { Address } from "./address.ts";
import { same } from "./memory.ts";
import { messageOf } from "./wording.ts";

export interface Mistake {
  field: "puzzle" | "file" | "metric" | "goal" | "start" | "moves";
  message: string;
}

/** As much of an address as makes sense. */
export interface Reading {
  rules?: Rules;
  game?: Game;
  remark?: string;
  mistake?: Mistake;
}

/** Names the position that gives a puzzle its pieces. */
export const HOME = "home";

export function read({
  source,
  goal,
  start,
  notation,
  moves,
  at,
}: Address): Reading {
  const reading: Reading = {};
  let field: Mistake["field"] = source.file === undefined ? "puzzle" : "file";
  const begin = (rules: Rules): Rules => {
    reading.game = new Game(rules, rules.board().goals[0], HOME);
    return (reading.rules = rules);
  };
  try {
    let rules = begin(new Rules({ ...source, metric: undefined }));
    field = "metric";
    if (source.metric) rules = begin(new Rules(source));
    field = "goal";
    const target = rules.goal(goal?.trim() ? goal : rules.board().goals[0]);
    field = "start";
    const found = rules.start(start ?? HOME);
    reading.remark = found.remark;
    // If they do not match, the one that lacks the puzzle's own pieces is at fault.
    const isOwn = (cells: string[]): boolean =>
      same(piecesIn(rules, cells), piecesIn(rules, rules.start(HOME).cells));
    if (!found.goal && isOwn(found.cells) && !isOwn(target.cells))
      field = "goal";
    reading.game = new Game(rules, found.goal ?? target.name, found.position);
    field = "moves";
    if (notation) reading.game.writeIn(notation);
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

function piecesIn(rules: Rules, cells: string[]): string[] {
  const pieces = rules.board().contents.filter(({ kind }) => kind === "piece");
  return cells
    .filter((cell) => pieces.some(({ name }) => name === cell))
    .sort();
}
