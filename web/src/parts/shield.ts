// Keeps the second tap of a double tap from whatever the first one has put under the finger.

const DOUBLE_TAP_MS = 450;

let lastTap: PointerEvent | null = null;
window.addEventListener("pointerup", (event) => (lastTap = event), { capture: true });

/** Covers the place of the last tap for a moment. */
export function shieldFinger(): void {
  if (!lastTap) return;
  // An open dialog is above all else, so the top one must hold the shield.
  const holder = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const shield = document.createElement("div");
  shield.className = "shield";
  shield.style.left = `${lastTap.clientX}px`;
  shield.style.top = `${lastTap.clientY}px`;
  holder.append(shield);
  window.setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
}
