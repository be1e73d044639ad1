// Makes a served page one that can be installed and works offline. Opened from disk, it needs nothing.
import { button, h } from "./dom.js";
import { closer, notice } from "./notices.js";
import { t } from "./words.js";

export function keepOffline(): void {
  if (!location.protocol.startsWith("http") || !("serviceWorker" in navigator)) return;
  document.head.append(
    h("link", { rel: "manifest", href: "manifest.webmanifest" }),
    h("link", { rel: "apple-touch-icon", href: "icon-192.png" }),
  );

  let isKept = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // Not reloaded unasked, since a game may be under way. The next opening has the new version in any case.
    const reload = button("reload", t("Reload", "更新する"), () => location.reload());
    if (isKept)
      notice(
        "new-version",
        t("A new version is ready.", "新しいバージョンがあります。"),
        reload,
        closer("new-version"),
      );
    isKept = true;
  });
  // With no network there is no new version to find, and the page works as it is.
  navigator.serviceWorker
    .register("sw.js")
    .then((registration) => registration.update())
    .catch(() => {});
}
