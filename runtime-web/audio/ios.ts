// What iOS needs before a game is heard.

/** A running context's clock moves every few milliseconds, so this is ample even on a busy phone. */
const CLOCK_CHECK_MILLISECONDS = 500;

interface SessionNavigator {
  audioSession?: { type: string };
}

/** The session belongs to the page, which may hold several games. */
const claimants = new Set<object>();

/**
 * The ringer switch mutes Web Audio unless the page says that it plays media. Saying so also stops the player's own
 * music, so only a game that has something to be heard says it.
 */
export function claimPlayback(claimant: object, wanted: boolean): void {
  if (wanted === claimants.has(claimant)) return;
  if (wanted) claimants.add(claimant);
  else claimants.delete(claimant);
  const { audioSession } = navigator as SessionNavigator;
  if (audioSession) audioSession.type = claimants.size > 0 ? "playback" : "auto";
}

/**
 * After a call, a context may say "running" while its clock stands still, and `resume` then does nothing (WebKit bug
 * 263627). This suspends such a context, so that its owner's next `resume` is a real one.
 */
export function suspendWhenStalled(context: AudioContext, ended: AbortSignal): void {
  let lastTime: number | undefined;
  const timer = setInterval(() => {
    const time = context.state === "running" ? context.currentTime : undefined;
    const stalled = time !== undefined && time === lastTime;
    lastTime = stalled ? undefined : time;
    if (stalled) context.suspend().catch(() => {});
  }, CLOCK_CHECK_MILLISECONDS);
  ended.addEventListener("abort", () => clearInterval(timer));
}
