// What a tap or a drag does to a board that is being set up. Each takes the cells' names, and gives new ones.

import type { Board, Content } from "../../generated/slidebase.js";

export function markOf(board: Board, kind: Content["kind"]): string {
  return board.contents.find((content) => content.kind === kind)!.name;
}

export function swapped(names: string[], one: number, other: number): string[] {
  return names.with(one, names[other]).with(other, names[one]);
}

export function renamed(
  names: string[],
  pairs: Record<string, string>,
): string[] {
  return names.map((name) => (Object.hasOwn(pairs, name) ? pairs[name] : name));
}

/** With the blocked cells of `model`. A piece that is in the way goes to a blank cell. */
export function blockedLike(
  board: Board,
  names: string[],
  model: string[],
): string[] {
  const [blank, blocked] = [markOf(board, "blank"), markOf(board, "blocked")];
  const result = renamed(names, { [blocked]: blank });
  for (const cell of model.keys()) {
    if (model[cell] !== blocked) continue;
    const spare = result.findIndex(
      (name, at) => name === blank && model[at] !== blocked,
    );
    if (spare >= 0 && result[cell] !== markOf(board, "any"))
      result[spare] = result[cell];
    result[cell] = blocked;
  }
  return result;
}

/** With a new block from one corner to the other, if that is all blank and a name is free. */
export function withBlock(
  board: Board,
  names: string[],
  corners: [number, number],
): string[] | undefined {
  const { spots } = board.layout;
  const isWithin = (cell: number, axis: number): boolean => {
    const [at, one, other] = [cell, ...corners].map(
      (it) => spots[it].centre[axis],
    );
    return Math.min(one, other) <= at && at <= Math.max(one, other);
  };
  const isCovered = (cell: number): boolean =>
    isWithin(cell, 0) && isWithin(cell, 1);
  const free = board.contents.find(
    ({ kind, name }) => kind === "piece" && !names.includes(name),
  );
  const isTaken = names.some(
    (name, cell) => isCovered(cell) && name !== markOf(board, "blank"),
  );
  if (!free || isTaken) return undefined;
  return names.map((name, cell) => (isCovered(cell) ? free.name : name));
}
