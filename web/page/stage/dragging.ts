// Which of a piece's ways a drag means. Distances are in cells.

import type { Way } from "../../generated/slidebase.js";
import type { Vector } from "../board/view.ts";

/** A drag counts as going a way if the cosine of their angle is at least this. */
const ALIGNED = 0.6;

const gap = ([x, y]: Vector, [toX, toY]: Vector): number =>
  Math.hypot(toX - x, toY - y);

function least<T>(all: T[], measure: (item: T) => number): T | undefined {
  return all.toSorted((one, other) => measure(one) - measure(other))[0];
}

/** The first of those that point most nearly as the drag does. */
export function aligned(ways: Way[], [x, y]: Vector): Way | undefined {
  const cosine = ({ shift: [dx, dy] }: Way): number =>
    (x * dx + y * dy) / Math.hypot(x, y) / Math.hypot(dx, dy);
  return least(
    ways.filter((way) => cosine(way) >= ALIGNED),
    (way) => -Math.round(1e6 * cosine(way)),
  );
}

/** The one that ends nearest to the pointer, unless staying is nearer. */
export function nearest(ways: Way[], drag: Vector): Way | undefined {
  const nearer = ways.filter(
    ({ shift }) => gap(shift, drag) < gap([0, 0], drag),
  );
  return least(nearer, ({ shift }) => gap(shift, drag));
}

/** Where a block is drawn: as near to the pointer as it can be, between two places that it can reach. */
export function heldAt(ways: Way[], drag: Vector): Vector {
  const places = [[0, 0] as Vector, ...ways.map(({ shift }) => shift)];
  const [x, y] = nearest(ways, drag)?.shift ?? [0, 0];
  const towards = ([toX, toY]: Vector): Vector => {
    const along = (drag[0] - x) * (toX - x) + (drag[1] - y) * (toY - y);
    const share = Math.min(Math.max(along, 0), 1);
    return [x + share * (toX - x), y + share * (toY - y)];
  };
  const beside = places.filter((place) => gap(place, [x, y]) < 1.1);
  return least(beside.map(towards), (point) => gap(point, drag))!;
}
