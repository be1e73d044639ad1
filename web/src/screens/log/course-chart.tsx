// The medals won and lost, game by game, beside what they were worth and the band of luck.
import type { VNode } from "preact";
import { askSurely } from "../../engine/engine.js";
import type { Point } from "../../engine/protocol.js";
import { t } from "../../words.js";
import { signed } from "./figures.js";

const WIDTH = 320;
const HEIGHT = 150;
const PLOT = { right: WIDTH - 10, top: 8, bottom: HEIGHT - 20 };
/** No character of a label is wider. */
const CHARACTER = 7;

interface Props {
  course: Point[];
  /** What the net is set beside, if anything. */
  beside: string | null;
}

function Plot({ course, beside }: Props): VNode {
  const end = course[course.length - 1];
  const { games } = end;
  const medals = course.flatMap(({ net, worth, low, high }) => [net, worth, low, high]);
  const least = Math.min(-1, ...medals);
  const most = Math.max(1, ...medals);
  const levels = askSurely("ticks", [least, most]);
  // A plus sign that is cut off reads as a minus.
  const left = CHARACTER * (1 + Math.max(5, ...levels.map((net) => signed(net).length)));
  const x = (game: number) => left + ((PLOT.right - left) * game) / games;
  const y = (net: number) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (net - least)) / (most - least);
  const line = (figure: keyof Point) => course.map((point) => `${x(point.games)},${y(point[figure])}`);
  return (
    <>
      <polygon class="luck" points={[...line("high"), ...line("low").reverse()].join(" ")} />
      {levels.map((net) => (
        <g key={net}>
          <path class={net === 0 ? "zero" : "grid"} d={`M${left} ${y(net)}H${PLOT.right}`} />
          <text class="end" x={left - 4} y={y(net) + 4}>
            {signed(net)}
          </text>
        </g>
      ))}
      {askSurely("ticks", [0, games]).map((game) => (
        <text key={game} class={game === 0 ? "end" : undefined} x={x(game)} y={HEIGHT - 4}>
          {game || t("game", "ゲーム")}
        </text>
      ))}
      {beside && <polyline class="worth" points={line("worth").join(" ")} />}
      <polyline class="net" points={line("net").join(" ")} />
      <circle cx={x(games)} cy={y(end.net)} r={3.5} />
    </>
  );
}

/** It takes up its room before it has a course to draw. */
export function CourseChart({ course, beside }: Props): VNode {
  const label = t("Net medals, game by game", "ゲームごとの収支");
  return (
    <figure id="course">
      <svg class="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        {course.length > 1 && <Plot course={course} beside={beside} />}
      </svg>
      <figcaption>
        <span class="key-net">{t("Net", "収支")}</span>
        {beside && <span class="key-worth">{beside}</span>}
        {beside && <span class="key-luck">{t("Luck, 9 times in 10", "運のブレ（9割の範囲）")}</span>}
      </figcaption>
    </figure>
  );
}
