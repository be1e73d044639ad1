// Fields that are typed in. What is typed stays in its field until it is in force.
import type { VNode } from "preact";
import { Fault } from "../../parts/fault.js";
import type { Key } from "../../state/settings.js";
import { type Typing, finish, type, typings } from "../../store/typing.js";
import { change } from "./change.js";

interface Shown {
  label: string;
  value: string | number;
  /** What a blank means. */
  usual: string | number;
  keys?: "decimal" | "numeric" | "text";
}

interface FieldProps extends Shown {
  id: string;
  submit: Typing["submit"];
}

export function Field({ id, label, value, usual, keys = "decimal", submit }: FieldProps): VNode {
  const typing = typings.value.get(id);
  return (
    <input
      id={id}
      aria-label={label}
      aria-invalid={Boolean(typing?.refusal)}
      inputMode={keys}
      enterKeyHint="done"
      autocomplete="off"
      spellcheck={false}
      value={typing?.text ?? value}
      placeholder={String(usual)}
      onInput={({ currentTarget }) => type(id, { text: currentTarget.value, submit, refusal: null })}
      onChange={() => finish(id)}
      onBlur={() => finish(id)}
    />
  );
}

export function RuleField({ rule, entry, ...shown }: Shown & { rule: Key; entry?: number }): VNode {
  const id = entry === undefined ? `set-${rule}` : `set-${rule}-${entry}`;
  return <Field id={id} submit={(text) => change(rule, entry ?? null, text)} {...shown} />;
}

/** For the field with this id, or for the fields of its entries. */
export function Refusals({ id }: { id: string }): VNode {
  const own = [...typings.value].filter(([field]) => field === id || field.startsWith(`${id}-`));
  const reasons = new Set(own.flatMap(([, { refusal }]) => refusal ?? []));
  return (
    <>
      {[...reasons].map((reason) => (
        <Fault key={reason}>{reason}</Fault>
      ))}
    </>
  );
}
