// Each message is written in both languages at one place.

export type Lang = "en" | "ja";

let current: Lang = "en";

export function speak(chosen: Lang | null): void {
  current = chosen ?? (navigator.language.toLowerCase().startsWith("ja") ? "ja" : "en");
  document.documentElement.lang = current;
}

export function lang(): Lang {
  return current;
}

export function t(en: string, ja: string): string {
  return current === "ja" ? ja : en;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
