// Text that a player pastes.

/** What follows the # of the first of our links in it. */
export function linkIn(text: string): string | null {
  return /#(sum=\S*|(?:\S*&)?card=\S*)/.exec(text)?.[1] ?? null;
}
