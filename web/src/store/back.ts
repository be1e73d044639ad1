// Back closes the dialog on top. While any is open, the browser's history has one entry more, at the same address.

/** The states of that entry, and of the one under it. */
const DIALOG = "dialog";
const UNDER = "under a dialog";

/** The way to close each open dialog, the top one last. */
const closers: (() => void)[] = [];
let address = location.href;
let isOnDialogEntry = history.state === DIALOG;
let isGoingBack = false;

/** Changes the address without adding to the history. The change outlasts an open dialog. */
export function replaceAddress(next: string): void {
  address = next;
  history.replaceState(history.state, "", next);
}

function matchHistory(): void {
  const isOpen = closers.length > 0;
  if (isGoingBack || isOpen === isOnDialogEntry) return;
  if (isOpen) {
    history.replaceState(UNDER, "");
    history.pushState(DIALOG, "");
    isOnDialogEntry = true;
  } else {
    isGoingBack = true;
    history.back();
  }
}

window.addEventListener("popstate", ({ state }) => {
  const hasLeftDialogEntry = isOnDialogEntry && state === UNDER;
  const isPlayersMove = !isGoingBack;
  isOnDialogEntry = state === DIALOG;
  isGoingBack = false;
  // The entry under the dialog's still has the address from before it opened.
  replaceAddress(hasLeftDialogEntry ? address : location.href);
  if (isPlayersMove) closers.pop()?.();
  matchHistory();
});

/** Has Back call `close`, until the function that it returns is called. */
export function closeOnBack(close: () => void): () => void {
  closers.push(close);
  matchHistory();
  return () => {
    if (closers.includes(close)) closers.splice(closers.indexOf(close), 1);
    // Another dialog may be about to open in its place.
    queueMicrotask(matchHistory);
  };
}
