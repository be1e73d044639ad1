// The camera's live picture. The camera runs only while it can be seen.
import type { RefObject, VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { limits } from "../../engine/limits.js";
import { t } from "../../words.js";
import { pixelsOf } from "./pixels.js";

const WANTED = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } };

function whyNot(cause: unknown): string {
  const name = cause instanceof DOMException ? cause.name : "";
  if (name === "NotAllowedError")
    return t("The camera is not allowed in the browser's settings.", "ブラウザーの設定でカメラが許可されていません。");
  if (name === "NotFoundError") return t("No camera was found.", "カメラが見つかりません。");
  if (name === "NotReadableError")
    return t("Another app may be using the camera.", "ほかのアプリがカメラを使っているようです。");
  return t("This browser gives the page no camera.", "このブラウザーではカメラを使えません。");
}

function useIsVisible(): boolean {
  const [isVisible, setVisible] = useState(!document.hidden);
  useEffect(() => {
    const follow = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return isVisible;
}

/** The part of the live picture that the player sees, which has the shape of a card. */
export function snap(video: HTMLVideoElement): ImageData {
  const { width, height } = limits.value;
  const whole = { width: video.videoWidth, height: video.videoHeight };
  const cell = Math.min(whole.width / width, whole.height / height);
  return pixelsOf(video, whole, { width: cell * width, height: cell * height });
}

interface Props {
  video: RefObject<HTMLVideoElement | null>;
  onLive(isLive: boolean): void;
  onRefusal(why: string): void;
}

export function Camera({ video, onLive, onRefusal }: Props): VNode {
  const isVisible = useIsVisible();
  useLayoutEffect(() => {
    if (!isVisible) return;
    let isWanted = true;
    const start = async () => {
      const stream = await navigator.mediaDevices.getUserMedia(WANTED);
      if (isWanted && video.current) video.current.srcObject = stream;
      return stream;
    };
    const starting = start().catch((cause) => void (isWanted && onRefusal(whyNot(cause))));
    return () => {
      isWanted = false;
      onLive(false);
      // The player may leave before the camera has started.
      void starting.then((stream) => stream?.getTracks().forEach((track) => track.stop()));
    };
  }, [isVisible]);
  const size = limits.value;
  return (
    <div id="view" style={{ "--shape": size.width / size.height }}>
      <video ref={video} autoplay muted playsInline onPlaying={() => onLive(true)} />
    </div>
  );
}
