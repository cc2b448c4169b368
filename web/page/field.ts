// A field that shows a draft, or else follows the page. It has room for a message below it,
// and perhaps a way to fill it from a file.

import { decode } from "../generated/slidebase.js";
import { find, make, setText } from "./dom.ts";
import { same } from "./memory.ts";
import type { Session } from "./session.ts";
import { messageOf } from "./wording.ts";

/** More than the library reads in any encoding, so it still refuses a file that is too large. */
const MOST_BYTES = 32 << 20;

interface Options {
  /** What it shows while the user has no draft. The default is what the page came with. */
  follows?: () => string;
  /** Whether each puzzle has its own draft. */
  isPerPuzzle?: boolean;
}

export class Field {
  readonly #input: HTMLInputElement;
  readonly #message: HTMLElement;
  readonly #follows: () => string;
  /** It stands only as long as the text that it is about. */
  #complaint?: { about: [string, string]; message: string };

  constructor(
    private readonly session: Session,
    id: string,
    private readonly options: Options = {},
  ) {
    this.#input = find(id);
    const original = this.#input.defaultValue ?? this.#input.value;
    this.#follows = options.follows ?? (() => original);
    this.#message = make("p", { id: `${id}-message`, className: "mistake" });
    this.#message.role = "alert";
    this.#input.after(this.#message);
    this.#input.setAttribute("aria-describedby", this.#message.id);
    this.#input.spellcheck = false;
    this.#input.autocapitalize = this.#input.autocomplete = "off";
    this.#input.addEventListener(
      "input",
      () => (this.text = this.#input.value),
    );
    session.onChange(() => this.#draw());
  }

  get draft(): string | undefined {
    return this.session.drafts.get(this.#key);
  }

  get text(): string {
    return this.draft ?? this.#follows();
  }

  /** With no text, it follows the page again. */
  set text(text: string | undefined) {
    this.session.draft(this.#key, text);
  }

  onInput(listener: () => void): void {
    this.#input.addEventListener("input", listener);
  }

  complain(message: string): void {
    this.#complaint = { about: [this.#key, this.text], message };
    this.#draw();
  }

  get #key(): string {
    const puzzle = this.options.isPerPuzzle ? this.session.puzzle : "";
    return `slidebase ${this.#input.id} ${puzzle}`;
  }

  #draw(): void {
    const { text } = this;
    if (this.#input.value !== text) this.#input.value = text;
    if (!same(this.#complaint?.about, [this.#key, text]))
      this.#complaint = undefined;
    setText(this.#message.id, this.#complaint?.message ?? "");
    this.#input.ariaInvalid = String(!!this.#complaint?.message);
  }

  focus(): void {
    this.#input.focus();
    this.#message.scrollIntoView({ block: "nearest" });
  }

  /** What `reader` makes of the text. If it throws, its message is shown instead. */
  read<T>(reader: (text: string) => T): T | undefined {
    try {
      this.complain("");
      return reader(this.text);
    } catch (error) {
      this.complain(messageOf(error));
      this.focus();
      return undefined;
    }
  }

  /** Takes the text of a file that is chosen, or dropped on its form, and then submits that. */
  acceptFiles(): this {
    const form = this.#input.form!;
    const chooser = form.querySelector<HTMLInputElement>("[type=file]")!;
    const load = async (file?: File): Promise<void> => {
      if (!file) return;
      try {
        const bytes = await file.slice(0, MOST_BYTES).arrayBuffer();
        this.#input.value = decode(new Uint8Array(bytes));
        this.#input.dispatchEvent(new Event("input"));
        form.requestSubmit();
      } catch (error) {
        this.complain(`${file.name}: ${messageOf(error)}`);
      }
      // Otherwise choosing the same file again, after editing it, would do nothing.
      chooser.value = "";
    };
    chooser.addEventListener("change", () => void load(chooser.files?.[0]));
    form.addEventListener("drop", (event) => {
      void load(event.dataTransfer?.files[0]);
    });
    return this;
  }
}

/** A file that misses its form must not take the page's place. */
export function catchDroppedFiles(): void {
  const hasFiles = (event: DragEvent): boolean =>
    !!event.dataTransfer?.types.includes("Files");
  addEventListener(
    "dragover",
    (event) => hasFiles(event) && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const isCaught = (event.target as Element).closest("form:has([type=file])");
    setText(
      "notice",
      isCaught ? "" : "Drop the file on its box, under Puzzle or Students.",
    );
  });
}
