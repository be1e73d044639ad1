// What the player is told of the log's safety.
import type { Risk } from "../state/risk.js";
import { t } from "../words.js";

export function unexportedWords(games: number): string {
  return t(
    `${games} ${games === 1 ? "game has" : "games have"} not been exported.`,
    `${games}ゲームをまだ書き出していません。`,
  );
}

export function riskWords(risk: Risk): string {
  switch (risk) {
    case "in-app":
      return t(
        "A browser inside an app may lose the log, and may not save files. Copy the log, and import it in your usual browser.",
        "アプリ内のブラウザーでは、記録が消えたり、ファイルを保存できなかったりします。記録をコピーして、いつものブラウザーで読み込んでください。",
      );
    case "seven-days":
      return t(
        "Safari erases the log after seven days without a visit, unless this page is on your home screen.",
        "Safari では、7日間開かないと記録が消えます。ホーム画面に追加すれば消えません。",
      );
    case "short-of-room":
      return t(
        "The log is only in this browser, which may erase it when the phone is short of room.",
        "記録はこのブラウザーの中だけにあり、空き容量が減ると消されることがあります。",
      );
    case "only-here":
      return t(
        "The log is only in this browser, and is lost if its data is cleared.",
        "記録はこのブラウザーの中だけにあり、閲覧データを消すとなくなります。",
      );
  }
}
