// How the browser might come to erase the log, and when to remind the player of that.

export interface Browser {
  /** Inside another app, such as LINE. */
  isInApp: boolean;
  /** Safari, or any browser of an iPhone. */
  isWebKit: boolean;
  isOnHomeScreen: boolean;
  /** Whether it has agreed not to erase the page's storage to make room. */
  isPersistent: boolean;
}

export type Risk = "in-app" | "seven-days" | "short-of-room" | "only-here";

const MANY_GAMES = 20;
/** Android's WebView says `wv`, whichever app holds it. The others have browsers of their own. */
const APPS = /; wv\)|\b(Line\/|FBAN|FB_IAB|Instagram|YJApp|Yahoo|GSA\/|MicroMessenger)/;

/** On an iPhone, only a real browser calls itself Safari. The home screen's app does not, but it can save. */
export function isInsideApp(userAgent: string, isOnHomeScreen: boolean): boolean {
  const isIosView = /iPhone|iPad/.test(userAgent) && !userAgent.includes("Safari/") && !isOnHomeScreen;
  return isIosView || APPS.test(userAgent);
}

export function riskIn({ isInApp, isWebKit, isOnHomeScreen, isPersistent }: Browser): Risk {
  if (isInApp) return "in-app";
  if (isWebKit && !isOnHomeScreen) return "seven-days";
  return isPersistent ? "only-here" : "short-of-room";
}

export function areMany(unexported: number): boolean {
  return unexported >= MANY_GAMES;
}

/** Where the log will be lost by mere waiting, the player is told at its first game, while moving it is easy. */
export function shouldRemind(risk: Risk, games: number, unexported: number): boolean {
  const isPressing = risk === "in-app" || risk === "seven-days";
  return areMany(unexported) || (isPressing && games === 1);
}
