// Finding our links in an address, or in text that a player pastes.

/** A shared link has this query. LINE then opens it in the phone's own browser, where the reader's log is. */
export const SHARED_QUERY = "openExternalBrowser=1";

/** An address with no #, less as much of that query as it ends with. */
export function unshared(address: string): string {
  return address.replace(/[?&]([^?&]*)$/, (whole, last: string) => (SHARED_QUERY.startsWith(last) ? "" : whole));
}

/** What follows the # of the first of our links in it. That is nothing if the link is cut before its card. */
export function linkIn(text: string): string | null {
  const whole = /#(sum=\S*|(?:\S*&)?card=\S*)/.exec(text);
  if (whole) return whole[1];
  const [address] = /(?:https?:\/\/|file:\/\/|index\.html)[!-~]*/.exec(text) ?? [];
  if (!address) return null;
  const [page] = address.split("#");
  // Any other address may be a note beside a card.
  return address === text.trim() || unshared(page) !== page ? "" : null;
}
