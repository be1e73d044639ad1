// Positions as links: index.html#card=LINE&drawn=13,14&raised=4
import { effect, signal } from "@preact/signals";
import { ask, askSurely } from "../engine/engine.js";
import type { Moment } from "../engine/protocol.js";
import { handOf } from "../state/hand.js";
import { hand, isVisiting, moment, takeUp, visit } from "./desk.js";
import { show } from "./screen.js";

/** Why the link in the address could not be opened. */
export const linkFault = signal<string | null>(null);

function pageAddress(): string {
  return location.href.split("#")[0];
}

function fragment(position: Moment): string {
  return `#${askSurely("write_link", position)}`;
}

export function linkTo(position: Moment): string {
  // A page opened from disk has an address that names the user's folders, and that nobody else can open.
  const isServed = location.protocol.startsWith("http");
  if (!isServed) return "index.html" + fragment(position);
  const address = new URL(pageAddress());
  // LINE then opens the link in the phone's own browser, where the reader's log is.
  address.searchParams.set("openExternalBrowser", "1");
  return address.href + fragment(position);
}

export function endVisit(): void {
  visit(null);
  history.replaceState(null, "", pageAddress());
}

/** Makes the shared position the reader's own. */
export function keepVisit(): void {
  const shared = hand.value;
  endVisit();
  takeUp(shared);
}

function followLink(): void {
  linkFault.value = null;
  if (location.hash.length <= 1) return endVisit();
  const reply = ask("read_link", location.hash.slice(1));
  if ("error" in reply) {
    linkFault.value = reply.error.message;
    return endVisit();
  }
  const { grids, balls, raised } = reply.ok;
  visit({ ...handOf(grids), balls, raised });
  show(balls.length > 0 ? "play" : "card");
}

export function followLinks(): void {
  followLink();
  window.addEventListener("hashchange", followLink);
  // A shared position lives only in the address, so that a reload keeps it and the reader's own is left alone. While
  // the card is half edited, the address keeps the last good one.
  effect(() => {
    if (isVisiting.value && moment.value) history.replaceState(null, "", pageAddress() + fragment(moment.value));
  });
}
