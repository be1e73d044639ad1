// What the four screens have in common, and the way from one to another.

export type Screen = "card" | "play" | "log" | "settings";

export interface View {
  element: HTMLElement;
  /** Shows what is now kept. */
  refresh(): void;
  /** Calls off its work, as another screen is shown. */
  leave(): void;
}

export interface App {
  show(screen: Screen): void;
  /** Builds every screen again, after the language or the rules have changed. */
  rebuild(): void;
}
