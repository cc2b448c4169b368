// What outlasts a game: the text that the user has typed, and what searches have found.

import type { Question, Scene, Solution } from "../generated/slidebase.js";

export const keyOf = (value: unknown): string => JSON.stringify(value);

/** Whether two plain values are equal. */
export function same(one: unknown, other: unknown): boolean {
  return keyOf(one) === keyOf(other);
}

/** The same for a line of moves in any notation. */
export const stepsOf = ({ line }: Scene): string =>
  keyOf(line.map(({ step }) => step));

/** They stay in this tab through a reload, unless the browser refuses to store them. */
export class Drafts {
  readonly #texts = new Map<string, string | undefined>();

  get(key: string): string | undefined {
    try {
      if (!this.#texts.has(key))
        return sessionStorage.getItem(key) ?? undefined;
    } catch {
      // Storage is turned off.
    }
    return this.#texts.get(key);
  }

  set(key: string, text?: string): void {
    this.#texts.set(key, text);
    try {
      sessionStorage.removeItem(key);
      if (text !== undefined) sessionStorage.setItem(key, text);
    } catch {
      // Storage is turned off, or full.
    }
  }
}

/** The best route and the best bound for each question. Neither ever gets worse. */
export class Findings {
  readonly #best = new Map<string, Solution>();

  about(question: Question): Solution | undefined {
    return this.#best.get(keyOf(question));
  }

  add(question: Question, news: Partial<Solution>): void {
    let { route, distance = { is: "atLeast", cost: 0 } } =
      this.about(question) ?? ({} as Partial<Solution>);
    if (news.route && news.route.cost < (route?.cost ?? Infinity))
      route = news.route;
    if (distance.is === "atLeast" && news.distance) {
      const isWeaker =
        news.distance.is === "atLeast" && news.distance.cost < distance.cost;
      if (!isWeaker) distance = news.distance;
    }
    if (distance.is === "atLeast" && distance.cost === route?.cost)
      distance = { is: "exactly", cost: route.cost };
    this.#best.set(keyOf(question), { route, distance });
  }
}
