// A card from the camera, or from a picture that is picked or pasted.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SeenCard } from "../../engine/protocol.js";
import { Dialog } from "../../parts/dialog.js";
import { type Corners, ringsIn } from "../../state/frame.js";
import { find, pictureLane, rememberCorners, see, takeUpPicture } from "../../store/picture.js";
import { t } from "../../words.js";
import { Camera, snap } from "./camera.js";
import { Choice } from "./choice.js";
import { copiedPicture } from "./clipboard.js";
import { Framing } from "./framing.js";
import { type Still, decode } from "./pixels.js";

interface Props {
  /** With one, the camera is not started. */
  pasted: Blob | null;
  onClose(): void;
}

/** A picture that needs the player: it shows several cards, or none was found. */
interface Unsettled extends Still {
  seen: SeenCard[];
  /** Of the rings. */
  corners: Corners;
  isTaken: boolean;
}

export function PictureDialog({ pasted, onClose }: Props): VNode {
  const video = useRef<HTMLVideoElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const latest = useRef<Promise<unknown> | null>(null);
  const [isBusy, setBusy] = useState(false);
  const [isLive, setLive] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  const [still, setStill] = useState<Unsettled | null>(null);
  const hasCamera = !pasted && !still && !refusal;

  const accept = (pixels: ImageData, seen: SeenCard) => {
    onClose();
    takeUpPicture(pixels, seen);
  };
  /** Only the latest work counts, and none once the dialog has closed. */
  const follow = <Result,>(work: Promise<Result>, then: (result: Result) => void) => {
    const settle = (act: () => void) => {
      if (work !== latest.current) return;
      setBusy(false);
      act();
    };
    latest.current = work;
    setFault(null);
    setBusy(true);
    work.then(
      (result) => settle(() => then(result)),
      ({ message }: Error) => settle(() => setFault(message)),
    );
  };
  const read = ({ pixels, size }: Still, isTaken: boolean) =>
    follow(find(pixels, size), (seen) => {
      if (seen?.length === 1 && seen[0].is_card) accept(pixels, seen[0]);
      else if (seen) setStill({ pixels, size, seen, isTaken, corners: ringsIn(pixels, seen.at(0)?.corners) });
    });
  const open = (file: Blob | Promise<Blob>) =>
    follow(Promise.resolve(file).then(decode), (still) => read(still, false));
  useLayoutEffect(() => {
    pictureLane.warm();
    if (pasted) open(pasted);
    return () => void (latest.current = null);
  }, [pasted]);

  const take = () => video.current && read({ pixels: snap(video.current), size: "camera" }, true);
  const move = (still: Unsettled, corners: Corners) => {
    setStill({ ...still, corners });
    follow(see(still.pixels, corners), (seen) => seen && setStill({ ...still, corners, seen }));
  };
  const use = ({ pixels, size, seen: [seen], isTaken }: Unsettled) => {
    if (seen.is_card && !isTaken) rememberCorners(size, pixels, seen.corners);
    accept(pixels, seen);
  };
  const pick = (input: HTMLInputElement) => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  };

  const hint = () => {
    if (isBusy) return t("Reading…", "読み取り中…");
    if (still) return onStill(still.seen);
    return hasCamera ? t("Get the whole card in view.", "カード全体が写るようにします") : onNone(refusal);
  };
  const isChoice = still !== null && still.seen.length > 1;
  const actions = (
    <>
      {hasCamera && (
        <button id="take" class="primary" disabled={!isLive || isBusy} onClick={take}>
          {t("Take", "撮る")}
        </button>
      )}
      {still && !isChoice && (
        <button
          id="use-picture"
          class="primary"
          disabled={still.seen.length === 0 || isBusy}
          onClick={() => use(still)}
        >
          {still.seen.at(0)?.is_card === false ? t("Mend by hand", "手で直す") : t("Use", "これで決定")}
        </button>
      )}
      {still?.isTaken && !pasted && (
        <button id="retake" disabled={isBusy} onClick={() => setStill(null)}>
          {t("Retake", "撮り直す")}
        </button>
      )}
      <button onClick={() => chooser.current?.click()}>{t("Pick", "画像を選ぶ")}</button>
      <button id="paste-picture" onClick={() => open(copiedPicture())}>
        {t("Paste", "貼り付け")}
      </button>
      <button id="close-picture" onClick={onClose}>
        {t("Cancel", "やめる")}
      </button>
    </>
  );
  return (
    <Dialog
      title={t("A card from a picture", "画像からカードを読む")}
      actions={actions}
      fault={fault}
      onClose={onClose}
    >
      <div id="picture">
        {hasCamera && <Camera video={video} onLive={setLive} onRefusal={setRefusal} />}
        {isChoice && (
          <Choice pixels={still.pixels} cards={still.seen} onChoose={(card) => accept(still.pixels, card)} />
        )}
        {still && !isChoice && <Framing {...still} onMove={(corners) => move(still, corners)} />}
      </div>
      <p id="picture-hint" aria-live="polite">
        {hint()}
      </p>
      <p id="untried">
        {t(
          "Not tried on the real machine. The picture is neither sent nor saved.",
          "実機ではまだ試していません。画像は送信も保存もしません。",
        )}
      </p>
      <input
        ref={chooser}
        id="picture-file"
        type="file"
        accept="image/*"
        hidden
        onChange={(event) => pick(event.currentTarget)}
      />
    </Dialog>
  );
}

function onStill(seen: SeenCard[]): string {
  if (seen.length > 1)
    return t(`There are ${seen.length} cards. Tap yours.`, `カードが${seen.length}枚あります。使うカードをタップ`);
  if (seen.length === 0)
    return t(
      "No card was found. Drag the rings to its corners.",
      "カードが見つかりません。○をカードの四隅へ動かしてください",
    );
  if (seen[0].is_card) return t("The card was read.", "カードを読み取れました");
  return t(
    "Not all of it was read. Drag the rings to the card's corners, or mend it by hand.",
    "読み取れない所があります。○をカードの四隅へ動かすか、手で直してください",
  );
}

function onNone(refusal: string | null): string {
  const otherWays = t(
    "Pick or paste a picture, or cancel and paint the colours.",
    "画像を選ぶか、貼り付けてください。戻って手で塗ることもできます。",
  );
  return refusal ? `${refusal}\n${otherWays}` : otherWays;
}
