// What our dealer's cards pay under the rules in force.
import { computed, effect, signal } from "@preact/signals";
import { answerOf, parseReply, request } from "../engine/engine.js";
import { Lane } from "../engine/lane.js";
import { settings } from "../engine/limits.js";
import type { Model } from "../engine/protocol.js";
import type { Format } from "./formats.js";
import { readSpare, writeSpare } from "./storage.js";

interface Modelled {
  rules: string;
  /** Null if these rules have none. */
  model: Model | null;
}

/** bundle.js fills this in: the model under the default rules, as JSON. */
declare const USUAL_MODEL: string;

const usual = JSON.parse(USUAL_MODEL) as Modelled;

const KEY = "model";
/** The last model for other rules. A release that deals or plays differently has another usual rate, and drops it. */
const KEPT: Format<Modelled & { usualRate?: number }> = {
  migrations: [],
  complete: (kept) => (kept.usualRate === usual.model?.payout_rate ? kept : null),
};

const other = signal<Modelled | null>(readSpare(KEY, KEPT));
const lane = new Lane();

const rules = computed(() => settings.value.model_rules);
const current = computed(() => [usual, other.value].find((modelled) => modelled?.rules === rules.value));

export const model = computed(() => current.value?.model ?? null);
/** It takes some seconds after the rules change. */
export const isModelling = computed(() => current.value === undefined);

export function followRules(): void {
  effect(() => {
    const wanted = rules.value;
    if (!isModelling.value) return lane.cancel();
    void lane.send(request("model", null)).then((text) => {
      if (text === null) return;
      const modelled = { rules: wanted, model: answerOf(parseReply<"model">(text)) };
      other.value = modelled;
      if (modelled.model) writeSpare(KEPT, KEY, { ...modelled, usualRate: usual.model?.payout_rate });
    });
  });
}
