// The tabs, which show one panel at a time.

import { find } from "../dom.ts";

export type Tab = "solve" | "setup" | "distances" | "puzzle" | "course";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

function select(chosen: HTMLElement): void {
  for (const tab of tabs) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    find(tab.getAttribute("aria-controls")!).hidden = tab !== chosen;
  }
}

export function openTab(name: Tab): void {
  find(`${name}-tab`).click();
}

/** On a phone the board is above the panels, out of sight. */
export function returnToBoard(): void {
  find("board").focus({ preventScroll: true });
  // If both do not fit, the buttons matter more than the title.
  find("title").scrollIntoView({ block: "nearest" });
  find("controls").scrollIntoView({ block: "nearest" });
}

export function connectTabs(): void {
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", ({ detail }) => {
      select(tab);
      // After a real click the arrows are for the game, not for the tabs.
      if (detail > 0) find("board").focus({ preventScroll: true });
    });
    tab.addEventListener("keydown", (event) => {
      const next = {
        ArrowLeft: index - 1,
        ArrowRight: index + 1,
        Home: 0,
        End: -1,
      }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      const other = tabs.at(next % tabs.length)!;
      other.focus();
      other.click();
    });
  }
  select(tabs[0]);
}
