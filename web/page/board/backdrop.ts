// The lines of a board: links between cubes and discs, and walls between tiles.

import type { Layout, Link } from "../../generated/slidebase.js";

const SVG = "http://www.w3.org/2000/svg";
/** A straight link longer than this might seem to stop at a disc on its way. */
const LONGEST_STRAIGHT = 2.4;
const BEND = 1.3;

function path(className: string, outline: string): SVGPathElement {
  const element = document.createElementNS(SVG, "path");
  element.setAttribute("class", className);
  element.setAttribute("d", outline);
  return element;
}

/** Beside a cell, pointing off the board. */
function chevron(x: number, y: number, angle: number): string {
  const point = (reach: number, turn: number): string =>
    `${x + reach * Math.cos(angle + turn)} ${y + reach * Math.sin(angle + turn)}`;
  return `M${point(0.56, -0.14)} ${point(0.63, 0)} ${point(0.56, 0.14)}`;
}

function linkPath(layout: Layout, { from, to, way, wraps }: Link): string {
  const [[x, y], [dx, dy]] = [layout.spots[from].centre, way];
  if (wraps) return chevron(x, y, Math.atan2(dy, dx));
  if (from > to) return "";
  const length = Math.hypot(dx, dy);
  const bends = layout.look === "network" && length > LONGEST_STRAIGHT;
  const inwards = (layout.height / 2 - y) * dx - (layout.width / 2 - x) * dy;
  const bend = bends ? (inwards < 0 ? -BEND : BEND) / length : 0;
  return `M${x} ${y}q${dx / 2 - dy * bend} ${dy / 2 + dx * bend} ${dx} ${dy}`;
}

function wallPath(
  layout: Layout,
  [cell, [dx, dy]]: Layout["walls"][0],
): string {
  const [x, y] = layout.spots[cell].centre;
  return `M${x + (dx - dy) / 2} ${y + (dy - dx) / 2}l${dy} ${dx}`;
}

export function backdrop(layout: Layout): SVGSVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
  svg.ariaHidden = "true";
  const isFlat = layout.look === "flat" || layout.look === "blocks";
  const links = layout.links.filter((link) => link.wraps || !isFlat);
  const walls = isFlat ? layout.walls : [];
  svg.append(
    ...layout.sides.map((corners) => path("side", `M${corners.join(" ")}z`)),
    path("links", links.map((link) => linkPath(layout, link)).join("")),
    path("walls", walls.map((wall) => wallPath(layout, wall)).join("")),
  );
  return svg;
}
