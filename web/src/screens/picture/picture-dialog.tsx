// A card's colours from the camera, or from a picture that is picked or pasted.
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Seen } from "../../engine/protocol.js";
import { Dialog } from "../../parts/dialog.js";
import { shieldFinger } from "../../parts/shield.js";
import { guideIn } from "../../state/frame.js";
import { cornersFor, rememberCorners, see, takeUpPicture } from "../../store/picture.js";
import { t } from "../../words.js";
import { Camera, snap } from "./camera.js";
import { copiedPicture } from "./clipboard.js";
import { Framing } from "./framing.js";
import { type Still, decode } from "./pixels.js";

interface Props {
  /** With one, the camera is not started. */
  pasted: Blob | null;
  onClose(): void;
}

export function PictureDialog({ pasted, onClose }: Props): VNode {
  const video = useRef<HTMLVideoElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const opening = useRef<Promise<Still> | null>(null);
  const [isLive, setLive] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [fault, setFault] = useState<string | null>(null);
  const [still, setStill] = useState<(Still & Seen) | null>(null);
  const hasCamera = !pasted && !still && !refusal;

  const open = (file: Blob | Promise<Blob>) => {
    const own = (opening.current = Promise.resolve(file).then(decode));
    setFault(null);
    own.then(
      (still) => own === opening.current && setStill({ ...still, ...see(still.pixels, cornersFor(still.size)) }),
      ({ message }: Error) => own === opening.current && setFault(message),
    );
  };
  useLayoutEffect(() => void (pasted && open(pasted)), [pasted]);

  const accept = (pixels: ImageData, { corners, colours }: Seen) => {
    if (!colours) return setFault(t("No card was seen. Try again.", "カードを読み取れません。もう一度どうぞ。"));
    onClose();
    takeUpPicture(pixels, corners, colours);
    shieldFinger();
  };
  const take = () => {
    if (!video.current) return;
    const pixels = snap(video.current);
    accept(pixels, see(pixels, guideIn(pixels)));
  };
  const use = (still: Still & Seen) => {
    rememberCorners(still.size, still.corners);
    accept(still.pixels, still);
  };
  const pick = (input: HTMLInputElement) => {
    if (input.files?.[0]) open(input.files[0]);
    input.value = "";
  };

  const actions = (
    <>
      {hasCamera && (
        <button id="take" class="primary" disabled={!isLive} onClick={take}>
          {t("Take", "撮る")}
        </button>
      )}
      {still && (
        <button id="use-picture" class="primary" disabled={!still.colours} onClick={() => use(still)}>
          {t("Use", "これで決定")}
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
    <Dialog title={t("A card from a picture", "画像から色を読む")} actions={actions} fault={fault} onClose={onClose}>
      <div id="picture">
        {hasCamera && <Camera video={video} onLive={setLive} onRefusal={setRefusal} />}
        {still && <Framing {...still} onMove={(corners) => setStill({ ...still, ...see(still.pixels, corners) })} />}
      </div>
      <p id="picture-hint" aria-live="polite">
        {still
          ? onStill(still)
          : hasCamera
            ? t("Fit the card to the grid.", "カードを枠に合わせます")
            : onNone(refusal)}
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

function onStill({ colours }: Seen): string {
  if (!colours) return t("No card seen. Drag the rings to its corners.", "読み取れません。○をカードの四隅へ");
  const doubtful = colours.flat().filter((colour) => colour === 0).length;
  if (doubtful > 0)
    return t(`Doubtful cells, to paint next: ${doubtful}`, `読めないマスが${doubtful}個。このあと塗れます`);
  return t("Check the corners and the colours.", "四隅と色を確かめてください");
}

function onNone(refusal: string | null): string {
  const otherWays = t(
    "Pick or paste a picture, or cancel and paint the colours.",
    "画像を選ぶか、貼り付けてください。戻って手で塗ることもできます。",
  );
  return refusal ? `${refusal}\n${otherWays}` : otherWays;
}
