// Keeps the screen awake for as long as a component is drawn.
import { useEffect } from "preact/hooks";

/** Null where the browser has no such lock, or refuses it, as it may to save the battery. */
async function takeLock(): Promise<WakeLockSentinel | null> {
  try {
    return await navigator.wakeLock.request("screen");
  } catch {
    return null;
  }
}

export function useWakeLock(): void {
  useEffect(() => {
    let lock = takeLock();
    const release = () => void lock.then((held) => held?.release());
    // The browser lets the lock go whenever the page is hidden.
    const resume = () => {
      if (document.hidden) return;
      release();
      lock = takeLock();
    };
    // An iPhone gives the lock only at a tap.
    const retry = () => (lock = lock.then((held) => (held && !held.released ? held : takeLock())));
    document.addEventListener("visibilitychange", resume);
    document.addEventListener("click", retry);
    return () => {
      document.removeEventListener("click", retry);
      document.removeEventListener("visibilitychange", resume);
      release();
    };
  }, []);
}
