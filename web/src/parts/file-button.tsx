// A button that asks for a file, and hands on its bytes.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { limits } from "../engine/limits.js";

interface Props {
  id: string;
  label: string;
  onFile(bytes: Uint8Array): void;
}

export function FileButton({ id, label, onFile }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  const read = async (chooser: HTMLInputElement) => {
    // One byte past the limit is enough for the engine to refuse the file.
    const start = chooser.files?.[0]?.slice(0, limits.value.most_bytes + 1);
    if (start) onFile(new Uint8Array(await start.arrayBuffer()));
    chooser.value = "";
  };
  return (
    <span class="file">
      <button onClick={() => input.current?.click()}>{label}</button>
      <input ref={input} id={id} type="file" hidden onChange={(event) => void read(event.currentTarget)} />
    </span>
  );
}
