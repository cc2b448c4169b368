// Finding and making elements. Strings only ever become text, never markup.

type Tags = HTMLElementTagNameMap;

/** The element of index.html that has this id. */
export function find<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...children: (Node | string)[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(
  className: string,
  onclick: () => void,
  ...children: (Node | string)[]
): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, ...children);
}

/** A table's row, whose first cell heads it. */
export function row(
  heading: Node | string,
  ...cells: (Node | string)[]
): HTMLTableRowElement {
  const data = cells.map((cell) => make("td", {}, cell));
  return make("tr", {}, make("th", { scope: "row" }, heading), ...data);
}

export function onClick(id: string, action: () => unknown): void {
  find(id).addEventListener("click", action);
}

export function onSubmit(id: string, action: () => unknown): void {
  find(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** Writing the same words again would make a screen reader repeat them. */
export function setText(id: string, text: string): void {
  if (find(id).textContent !== text) find(id).textContent = text;
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
export function setAvailable(id: string, isAvailable: boolean): void {
  find(id).ariaDisabled = String(!isAvailable);
}

export function option(value: string, text: string): HTMLOptionElement {
  return make("option", { value }, text);
}

let keystrokes = 0;
addEventListener("input", () => keystrokes++, { capture: true });

/** Asked later, it says whether the user has only waited since, so that the focus may be moved. */
export function watchWaiting(): () => boolean {
  const [focus, typed] = [document.activeElement, keystrokes];
  return () => {
    const now = document.activeElement;
    return typed === keystrokes && (now === focus || now === document.body);
  };
}
