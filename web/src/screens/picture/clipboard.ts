// Pictures that are pasted.
import { useEffect } from "preact/hooks";
import { t } from "../../words.js";

const isPicture = (type: string) => type.startsWith("image/");

/** A spreadsheet copies a picture of its cells along with their text, and a field wants the text. */
export function usePastedPicture(onPicture: (file: Blob) => void): void {
  useEffect(() => {
    const paste = ({ clipboardData, target }: ClipboardEvent) => {
      const isForField = target instanceof HTMLTextAreaElement && clipboardData?.types.includes("text/plain");
      const file = [...(clipboardData?.files ?? [])].find(({ type }) => isPicture(type));
      if (file && !isForField) onPicture(file);
    };
    window.addEventListener("paste", paste);
    return () => window.removeEventListener("paste", paste);
  }, []);
}

/** For a phone, which has no keys to paste with. It fails with words for the player. */
export async function copiedPicture(): Promise<Blob> {
  let items: ClipboardItem[];
  try {
    items = await navigator.clipboard.read();
  } catch {
    throw new Error(t("Pasting is not allowed here. Pick the picture.", "貼り付けできません。画像を選んでください。"));
  }
  for (const item of items) {
    const type = item.types.find(isPicture);
    if (type) return item.getType(type);
  }
  // An iPhone's clipboard offers no JPEG, even if one was copied.
  throw new Error(
    t(
      "No picture has been copied, or it cannot be pasted here. Use Pick.",
      "貼り付けられる画像がありません。「画像を選ぶ」から開いてください。",
    ),
  );
}
