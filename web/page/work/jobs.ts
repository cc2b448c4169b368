// The work that the user waits for, with its progress bar, and the work that nobody asked for.

import type { Progress } from "../../generated/slidebase.js";
import { find, onClick, setText } from "../dom.ts";
import { counted } from "../wording.ts";
import { Lane } from "./lane.ts";
import type { Answer, Call } from "./lane.ts";
import type { Job } from "./worker.ts";

/** A bar for work shorter than this would only flash. */
const PATIENCE_MILLISECONDS = 250;

export class Jobs {
  /** For work of a few seconds at most, which goes on beside a long search. */
  readonly background: Lane;
  readonly #foreground: Lane;

  constructor(module: ArrayBuffer) {
    const databases: ArrayBuffer[] = [];
    this.background = new Lane(module, databases);
    this.#foreground = new Lane(module, databases);
    onClick("cancel", () => this.cancelForeground());
  }

  cancelForeground(): void {
    this.#foreground.cancel();
  }

  cancel(): void {
    this.#foreground.cancel();
    this.background.cancel();
  }

  get isBusy(): boolean {
    return this.#foreground.isBusy;
  }

  /** Cancels the job before it. */
  async run<J extends Job>(
    title: string,
    call: Call<J>,
    onProgress?: (progress: Progress) => void,
  ): Promise<Answer<J>> {
    this.#foreground.cancel();
    const opener = document.activeElement as HTMLElement | null;
    setText("job-title", title);
    setText("job-detail", "");
    find("job-bar").removeAttribute("value");
    const show = (): void => void (find("job").hidden = !this.isBusy);
    setTimeout(show, PATIENCE_MILLISECONDS);
    try {
      return await this.#foreground.ask<J>(call, (progress) => {
        showProgress(progress);
        onProgress?.(progress);
      });
    } finally {
      if (!this.isBusy) hideProgress(opener);
    }
  }
}

/** The keyboard's focus would vanish with the Cancel button. */
function hideProgress(opener: HTMLElement | null): void {
  if (find("job").contains(document.activeElement))
    opener?.focus({ preventScroll: true });
  find("job").hidden = true;
}

function showProgress(progress: Progress): void {
  const bar = find<HTMLProgressElement>("job-bar");
  if (progress.stage === "building") bar.value = progress.share;
  else bar.removeAttribute("value");
  if (progress.stage === "mayNotEnd") {
    find("job-title").append(" (if there is no route, this may never end)");
  } else {
    setText("job-detail", describe(progress));
  }
}

function describe(progress: Exclude<Progress, { stage: "mayNotEnd" }>): string {
  switch (progress.stage) {
    case "building":
      return `building a table, ${Math.floor(100 * progress.share)}%`;
    case "searching":
      return `cost at least ${progress.bound}, after ${counted(progress.nodes, "node")}`;
    case "improved":
      return `cost at least ${progress.bound}; the best so far costs ${progress.route.cost}`;
  }
}
