// The browser's history. Within one game, Back and Forward step through its moves from wherever it
// stands, so they still make sense after Undo. At its ends they go on to another game.

/** What an entry knows: its game, and how many entries of that game come before it. */
interface Mark {
  game: number;
  depth: number;
}

export interface Traveller {
  open(hash: string): void;
  /** Says whether it could move. */
  step(by: number): boolean;
}

const RETRY_MILLISECONDS = 1000;

const freshMark = (): Mark => ({ game: Math.random(), depth: 0 });
let current = freshMark();
let retry: number | undefined;

/** Adds an entry that Back will leave for the game before. */
export function recordGame(hash: string): void {
  if (location.hash !== hash) write("pushState", freshMark(), hash);
}

/** Adds an entry only if Back could not otherwise take back `moves` moves. */
export function recordChange(hash: string, moves: number): void {
  const { game, depth } = current;
  if (depth < moves) write("pushState", { game, depth: depth + 1 }, hash);
  else if (location.hash !== hash) write("replaceState", current, hash);
  else clearTimeout(retry);
}

function write(
  method: "pushState" | "replaceState",
  mark: Mark,
  hash: string,
): void {
  clearTimeout(retry);
  try {
    history[method](mark, "", hash);
  } catch {
    // Past some changes a second Safari throws, and other browsers do nothing.
  }
  if (location.hash === hash) current = mark;
  else retry = setTimeout(() => write(method, mark, hash), RETRY_MILLISECONDS);
}

/** Opens the address now, and follows whenever the user changes it. */
export function watchHistory(traveller: Traveller): void {
  function arrive(): void {
    const before = current;
    clearTimeout(retry);
    current = (history.state as Mark | null) ?? freshMark();
    if (!history.state) history.replaceState(current, "");
    const by = current.depth - before.depth;
    if (current.game !== before.game) traveller.open(location.hash);
    else if (by !== 0 && !traveller.step(by)) history.go(Math.sign(by));
  }
  addEventListener("popstate", arrive);
  arrive();
}
