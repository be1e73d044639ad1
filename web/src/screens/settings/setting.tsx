// One setting, with the evidence for its default.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../../engine/engine.js";
import type { Field } from "../../engine/protocol.js";
import { Fault } from "../../parts/fault.js";
import { prefer } from "../../store/preferences.js";

export function Setting({ field }: { field: Field }): VNode {
  const { key, name, usual, choices, standing, grounds } = field;
  const [refused, setRefused] = useState<{ typed: string; why: string } | null>(null);
  const change = ({ currentTarget: { value: typed } }: { currentTarget: { value: string } }) => {
    const reply = ask("settings", [`${key}=${typed.trim() || "null"}`]);
    setRefused("error" in reply ? { typed, why: reply.error.message } : null);
    if ("ok" in reply) prefer({ rules: reply.ok.rules });
  };
  const id = `set-${key}`;
  const value = refused?.typed ?? field.value;
  return (
    <div class="setting">
      <label>
        {name}
        {choices ? (
          <select id={id} value={value} onChange={change}>
            {choices.map((choice) => (
              <option key={choice.value} value={choice.value}>
                {choice.label}
              </option>
            ))}
          </select>
        ) : (
          <input id={id} value={value} placeholder={usual} autocomplete="off" spellcheck={false} onChange={change} />
        )}
      </label>
      {refused && <Fault>{refused.why}</Fault>}
      <details>
        <summary>{standing}</summary>
        <p class="aside">{grounds}</p>
      </details>
    </div>
  );
}
