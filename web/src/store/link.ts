// Positions as links: index.html#sum=CHECKSUM&card=LINE&drawn=13,14&raised=4
import { effect, signal } from "@preact/signals";
import { answerOf, ask, askSurely } from "../engine/engine.js";
import { settings } from "../engine/limits.js";
import type { Linked, Moment } from "../engine/protocol.js";
import { type Hand, hasNumbers, isInPlay, openedHand } from "../state/hand.js";
import { SHARED_QUERY, unshared } from "../state/pasted.js";
import { replaceAddress } from "./back.js";
import { draft, hand, isVisiting, known, moment, putAway, takeUp, visit } from "./desk.js";
import { VISIT } from "./formats.js";
import { show } from "./screen.js";
import { read, writeInTab } from "./storage.js";

const KEY = "visit";

/** Why the link in the address could not be opened. */
export const linkFault = signal<string | null>(null);
/** A link that seems cut short. It waits for the player to insist. */
export const cutLink = signal<Linked | null>(null);

function pageAddress(): string {
  return location.href.split("#")[0];
}

/** With no position, the address must not look like a link that was cut. */
function setAddress(fragment: string): void {
  replaceAddress(fragment ? pageAddress() + fragment : unshared(pageAddress()));
}

/** The card in hand with the numbers entered so far, if it is still valued by its colours. */
export function unfinishedCard(): string | null {
  const isHalfNumbered = known.value === "colours" && hasNumbers(hand.value);
  return isHalfNumbered ? (answerOf(draft.value)?.card ?? null) : null;
}

function fragment(moment: Moment): string {
  return `#${askSurely("write_link", { moment, unfinished: unfinishedCard() })}`;
}

export function linkTo(position: Moment): string {
  // A page opened from disk has an address that names the user's folders, and that nobody else can open.
  const isServed = location.protocol.startsWith("http");
  if (!isServed) return "index.html" + fragment(position);
  return `${location.origin}${location.pathname}?${SHARED_QUERY}${fragment(position)}`;
}

export function endVisit(): void {
  if (isVisiting.value) putAway(() => visit(null));
  setAddress("");
}

/** Makes the shared position the reader's own. */
export function keepVisit(): void {
  takeUp(hand.value);
}

function linkedHand({ grids, balls, raised, is_unfinished }: Linked): Hand {
  const hand = { ...openedHand(grids, settings.value.pockets), balls, raised };
  return is_unfinished ? { ...hand, vouched: { colours: true, numbers: false } } : hand;
}

function showHand(): void {
  show(isInPlay(hand.value) ? "play" : "card");
}

function visitHand(shared: Hand): void {
  putAway(() => visit(shared));
  showHand();
}

export function visitLink(linked: Linked): void {
  cutLink.value = null;
  visitHand(linkedHand(linked));
}

/** For a link that the player pasted, and so chose as their own. */
export function takeUpLink(linked: Linked): void {
  takeUp(linkedHand(linked));
  showHand();
}

function followLink(): void {
  linkFault.value = null;
  cutLink.value = null;
  const isLink = location.href !== unshared(pageAddress());
  if (!isLink) return endVisit();
  const reply = ask("read_link", location.hash.slice(1));
  if ("error" in reply) {
    linkFault.value = reply.error.message;
    return endVisit();
  }
  const left = read("sessionStorage", KEY, VISIT);
  if (left?.hash === location.hash) return visitHand(left.hand);
  if (!reply.ok.seems_cut) return visitLink(reply.ok);
  cutLink.value = reply.ok;
  endVisit();
}

export function followLinks(): void {
  followLink();
  // Closing a dialog passes through an older address, which is put right at once and is no link to follow.
  window.addEventListener("hashchange", ({ newURL }) => newURL === location.href && followLink());
  // A shared game lives in the address and the tab, so that a reload keeps it and the reader's own is left alone. While
  // the card is half edited, the address keeps the last good one.
  effect(() => {
    if (isVisiting.value && moment.value) setAddress(fragment(moment.value));
    writeInTab(VISIT, KEY, isVisiting.value ? { hash: location.hash, hand: hand.value } : null);
  });
  effect(() => {
    if (!isVisiting.value) setAddress("");
  });
}
