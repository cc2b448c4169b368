// The game's keys, which work unless the focus is on something that has a use for them.

const TAKES_LETTERS = "textarea, select, [type=text], [type=number]";
const TAKES_ARROWS = `${TAKES_LETTERS}, [type=range], [role=tab], pre, #trial-table, #setup-form *`;

/** `key` is in lower case. */
export function onKey(key: string, action: () => void): void {
  const rivals = key.length === 1 ? TAKES_LETTERS : TAKES_ARROWS;
  addEventListener("keydown", (event) => {
    const isFree =
      key === "escape" || !(event.target as Element).matches(rivals);
    const isPlain = !(
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      event.isComposing
    );
    if (isFree && isPlain && event.key?.toLowerCase() === key) {
      event.preventDefault();
      action();
    }
  });
}

/** After this long, a number that could go on is taken as it is. */
const TYPING_MILLISECONDS = 700;

/** Calls `action` with each number that is typed, as soon as it can start no other of `names`. */
export function onNumber(
  names: () => string[],
  action: (name: string) => void,
): void {
  let [typed, timer] = ["", 0];
  const finish = (): void => {
    action(typed);
    typed = "";
  };
  for (const digit of "0123456789") {
    onKey(digit, () => {
      clearTimeout(timer);
      const isKnown = names().some((name) => name.startsWith(typed + digit));
      if (typed && !isKnown) finish();
      typed += digit;
      const mayGoOn = names().some(
        (name) => name !== typed && name.startsWith(typed),
      );
      if (mayGoOn) timer = setTimeout(finish, TYPING_MILLISECONDS);
      else finish();
    });
  }
  // Any other key ends the number first, so that moves keep their order.
  addEventListener(
    "keydown",
    ({ key }) => {
      if (!typed || /^(\d|Shift)$/.test(key)) return;
      clearTimeout(timer);
      if (key === "Escape") typed = "";
      else finish();
    },
    { capture: true },
  );
}
