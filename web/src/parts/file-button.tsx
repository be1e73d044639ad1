// A button that asks for a file, and hands on its bytes.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { limits } from "../engine/limits.js";

interface Props {
  id: string;
  label: string;
  onFile(bytes: Uint8Array): void;
  /** Takes a picture whole, for the browser to decode. */
  onPicture?: (file: Blob) => void;
}

export function FileButton({ id, label, onFile, onPicture }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  const read = async (chooser: HTMLInputElement) => {
    const file = chooser.files?.[0];
    if (!file) return;
    // One byte past the limit is enough for the engine to refuse the file.
    const start = file.slice(0, limits.value.most_bytes + 1);
    if (onPicture && (file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name))) onPicture(file);
    else onFile(new Uint8Array(await start.arrayBuffer()));
    chooser.value = "";
  };
  return (
    <span class="file">
      <button onClick={() => input.current?.click()}>{label}</button>
      <input ref={input} id={id} type="file" hidden onChange={(event) => void read(event.currentTarget)} />
    </span>
  );
}
