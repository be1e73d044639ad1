// Pixels from a file or the camera. The browser decodes them, and turns them as a viewer would.
import type { Size } from "../../state/frame.js";
import { t } from "../../words.js";

const MOST_PIXELS = 100_000_000;
/** Digits need some 30 pixels to a cell, and the card may be a small part of a screenshot. */
const LONGEST_SIDE = 1600;

export interface Still {
  pixels: ImageData;
  /** Of the file, such as 1080x1920. */
  size: string;
}

/** The middle of a picture, of the size of `part`, scaled down if it is large. */
export function pixelsOf(source: CanvasImageSource, whole: Size, part: Size = whole): ImageData {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(part.width, part.height));
  const [width, height] = [part.width, part.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(t("There is no memory for the picture.", "メモリー不足で画像を開けません。"));
  const [left, top] = [(whole.width - part.width) / 2, (whole.height - part.height) / 2];
  context.imageSmoothingQuality = "high";
  context.drawImage(source, left, top, part.width, part.height, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

/** An image that is never drawn is not unpacked. */
function sizeOf(file: Blob): Promise<Size> {
  const image = new Image();
  return new Promise<Size>((resolve, reject) => {
    image.onload = () => resolve({ width: image.naturalWidth, height: image.naturalHeight });
    image.onerror = reject;
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

async function refuse(file: Blob): Promise<never> {
  const isHeic = /ftyp(hei|hev|mif1|msf1)/.test(await file.slice(4, 12).text());
  throw new Error(
    isHeic
      ? t(
          "This browser cannot open HEIC. Save it as JPEG, or take a screenshot of it.",
          "このブラウザーでは HEIC を開けません。JPEG で保存し直すか、スクリーンショットを撮ってください。",
        )
      : t(
          "This is not a picture, or it is damaged. Use PNG, JPEG or WebP.",
          "画像ではないか、壊れています。PNG・JPEG・WebP を選んでください。",
        ),
  );
}

/** It fails with words for the player. */
export async function decode(file: Blob): Promise<Still> {
  const { width, height } = await sizeOf(file).catch(() => refuse(file));
  if (width * height > MOST_PIXELS)
    throw new Error(
      t(
        `The picture is ${width}×${height}. The limit is 100 million pixels.`,
        `画像が大きすぎます（${width}×${height}）。1億画素までです。`,
      ),
    );
  const bitmap = await createImageBitmap(file).catch(() => refuse(file));
  try {
    return { pixels: pixelsOf(bitmap, bitmap), size: `${width}x${height}` };
  } finally {
    bitmap.close();
  }
}
