// The screen of the log: what it says of the rules and the wheel, its games, and its file.
import { type Child, button, fileButton, fill, fromEngine, h } from "./dom.js";
import { Lane, askNow } from "./engine.js";
import { openEntry, timeNow } from "./entry.js";
import { Job } from "./job.js";
import { toast } from "./notices.js";
import type { Answer, Conclusion } from "./protocol.js";
import { type Logged, identity, logGame, loggedGames, newKey, prefer, preferences } from "./store.js";
import type { App, View } from "./view.js";
import { t } from "./words.js";

const PAGE_OF_GAMES = 30;
const [checkLane, wheelLane, importLane] = [new Lane(), new Lane(), new Lane()];

export function exportLog(): void {
  const text = askNow("write_log", { games: loggedGames().map(({ game }) => game) });
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  h("a", { href, download: `magical-mine-${timeNow().slice(0, 10)}.csv` }).click();
}

/** Games that the log already has are left out, so that importing twice does no harm. */
function addGames({ games, notes }: Answer<"read_log">): Child[] {
  const known = new Set(loggedGames().map(({ game }) => identity(game)));
  const fresh = games.filter((game) => !known.has(identity(game)));
  fresh.forEach((game) => logGame(newKey(), game));
  const [added, kept] = [fresh.length, games.length - fresh.length];
  const summary = t(
    `Games added: ${added}. Already here: ${kept}.`,
    `${added}ゲームを追加しました（登録済み ${kept}）。`,
  );
  return [h("p", {}, summary), ...notes.slice(0, 5).map((note) => h("p", { className: "aside" }, note))];
}

function describe({ game }: Logged): string {
  const listed = (chests: string) => (chests === "-" ? t("none", "なし") : chests);
  const parts = [
    game.chests && t("chests ", "宝箱 ") + listed(game.chests),
    game.raised && t("raised ", "オッズアップ ") + listed(game.raised),
    game.bet && `${t("bet", "BET")} ${game.bet}`,
    game.win && `${t("win", "WIN")} ${game.win}`,
  ];
  return parts.filter(Boolean).join(" · ") || t("no result recorded", "結果の記録なし");
}

export function logView(app: App): View {
  const [check, wheel, importing] = [
    new Job("conclusion", checkLane),
    new Job("wheel-test", wheelLane),
    new Job("imported", importLane),
  ];
  const [count, list] = [h("h1", { id: "count" }), h("div", { id: "games" })];
  const exporting = button("export", t("Export CSV", "CSV に書き出す"), exportLog);
  const take = (bytes: Uint8Array) => {
    const add = (log: Answer<"read_log">) => {
      const summary = addGames(log);
      refresh();
      return summary;
    };
    void importing.run("read_log", {}, add, bytes);
  };
  const wheelPanel = h(
    "details",
    { id: "wheel", ontoggle: testWheel },
    h("summary", {}, t("Is the wheel uneven?", "ホイールに偏りはある？")),
    wheel.element,
  );
  const checkPanel = h(
    "details",
    { open: true },
    h("summary", {}, t("What the log says of the rules", "記録から分かるルール")),
    check.element,
  );
  let [games, missed, shown] = [[] as Logged[], new Set<string>(), PAGE_OF_GAMES];

  /** The headline, then a way to adopt what it found, then the rest a tap away. */
  function conclusion({ html, rules }: Conclusion, id: string, adopting: string): Child[] {
    const [first, ...rest] = fromEngine(html).children;
    const adopt = (rules: string) => {
      const old = preferences().rules;
      const set = (rules: string) => {
        prefer({ rules });
        app.rebuild();
      };
      set(rules);
      toast(
        t("The settings are changed.", "設定を変更しました。"),
        button("", t("Undo", "元に戻す"), () => set(old)),
      );
    };
    const more = rest.length > 0 && h("details", {}, h("summary", {}, t("More", "くわしく")), ...rest);
    return [first, rules && button(id, adopting, () => adopt(rules), "primary adopt"), more];
  }

  function testWheel(): void {
    if (!wheelPanel.open || games.length === 0) return wheel.clear();
    void wheel.run("wheel", { games: games.map(({ game }) => game) }, (found) =>
      conclusion(found, "adopt-weights", t("Use these weights", "この重みを使う")),
    );
  }

  function mend(logged: Logged): void {
    const put = (game: Logged["game"] | null) => {
      logGame(logged.key, game);
      refresh();
    };
    const remove = () => {
      put(null);
      toast(
        t("The game is deleted.", "削除しました。"),
        button("restore", t("Undo", "元に戻す"), () => put(logged.game)),
      );
    };
    // A card line has a letter or a dot for each cell.
    openEntry(logged, logged.game.card.split("/")[0].replace(/\d/g, "").length, refresh, remove);
  }

  function showGames(): void {
    // The exported file has its header on line 1, and the conclusion names games by their lines.
    const rows = games
      .map((logged, index) => ({ logged, line: index + 2 }))
      .reverse()
      .slice(0, shown);
    const row = ({ logged, line }: (typeof rows)[number]) =>
      h(
        "button",
        { type: "button", className: "game", onclick: () => mend(logged) },
        h(
          "small",
          {},
          t(`Line ${line} `, `${line}行目 `),
          logged.game.date,
          missed.has(logged.key) && h("mark", {}, t("does not fit", "解釈に合わない")),
        ),
        h("b", {}, logged.game.balls),
        h("span", {}, describe(logged)),
      );
    const showMore = () => {
      shown += PAGE_OF_GAMES;
      showGames();
    };
    fill(list, ...rows.map(row), shown < games.length && button("older", t("Older games", "もっと見る"), showMore));
  }

  function refresh(): void {
    const all = (games = loggedGames());
    count.textContent = t(`Log: ${all.length} ${all.length === 1 ? "game" : "games"}`, `記録: ${all.length}ゲーム`);
    exporting.disabled = checkPanel.hidden = wheelPanel.hidden = all.length === 0;
    missed = new Set();
    showGames();
    testWheel();
    if (all.length === 0) {
      fill(
        list,
        h(
          "p",
          {},
          t(
            "Follow a game to its end, and record what the machine gave. A few dozen games can tell which of our assumed rules hold.",
            "ゲームを最後まで入力したら、実際の結果を記録しましょう。数十ゲームあれば、仮定したルールのどれが実機に合うか分かってきます。",
          ),
        ),
      );
      return check.clear();
    }
    void check.run("check", { games: all.map(({ game }) => game) }, (found) => {
      missed = new Set(found.missed.map((index) => all[index].key));
      showGames();
      return conclusion(found, "adopt", t("Adopt the best reading", "この解釈を使う"));
    });
  }

  const element = h(
    "div",
    { id: "log", className: "screen" },
    count,
    h("div", { className: "actions" }, exporting, fileButton("log-file", t("Import", "読み込む"), take)),
    importing.element,
    checkPanel,
    wheelPanel,
    list,
    h(
      "p",
      { className: "aside" },
      t(
        "The log is kept only in this browser, which may clear it after long disuse. Export it now and then.",
        "記録はこのブラウザーの中だけに保存され、長く使わないと消されることがあります。ときどき書き出してください。",
      ),
    ),
  );
  return { element, refresh, leave: () => [check, wheel, importing].forEach((job) => job.clear()) };
}
