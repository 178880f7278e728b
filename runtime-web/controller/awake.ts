import NoSleep from "nosleep.js";

/** Keeps the screen from sleeping. A phone that only tilts is not touched for minutes. */
export function keepAwake(): void {
  const refused = (): void => {};
  if (navigator.wakeLock) {
    // The lock ends whenever the page is hidden, and Safari grants the first only during a tap.
    const lock = (): unknown => navigator.wakeLock.request("screen").catch(refused);
    document.addEventListener("visibilitychange", lock);
    addEventListener("pointerup", lock, { once: true });
    lock();
    return;
  }
  // Plain http has no wake lock, which is how a home network serves the page. NoSleep plays a silent video instead.
  const video = new NoSleep();
  addEventListener("pointerup", () => video.enable().catch(refused));
}
