// Makes a served page one that can be installed and works offline. Opened from disk, it needs nothing.
import { signal } from "@preact/signals";

/** The page is not reloaded unasked, since a game may be under way. The next opening has the new version anyway. */
export const hasNewVersion = signal(false);

function addLink(rel: string, href: string): void {
  document.head.append(Object.assign(document.createElement("link"), { rel, href }));
}

export function keepOffline(): void {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  addLink("manifest", "manifest.webmanifest");
  addLink("apple-touch-icon", "icon-192.png");

  let isKept = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (isKept) hasNewVersion.value = true;
    isKept = true;
  });
  refresh();
  // An app on the home screen may be resumed for weeks, and never opened anew.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  window.addEventListener("online", refresh);
}

/** Looks for a new version, and has the offline copy made again if it is gone. */
function refresh(): void {
  navigator.serviceWorker.controller?.postMessage("refill");
  // With no network there is no new version to find, and the page works as it is.
  navigator.serviceWorker
    .register("sw.js")
    .then((registration) => registration.update())
    .catch(() => {});
}
