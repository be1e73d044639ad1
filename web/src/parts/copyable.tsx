// Text with a button that copies it.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { toast } from "../store/toast.js";
import { t } from "../words.js";

interface Props {
  id: string;
  label: string;
  text: string;
  onCopied(): void;
}

export function Copyable({ id, label, text, onCopied }: Props): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      onCopied();
      toast(t("Copied.", "コピーしました。"));
    } catch {
      // Selected, it can be copied by hand.
      box.current?.focus();
    }
  };
  return (
    <div>
      <label>
        {label}
        <textarea ref={box} id={id} value={text} readOnly rows={4} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button onClick={() => void copy()}>{t("Copy", "コピー")}</button>
    </div>
  );
}
