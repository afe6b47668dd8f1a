/** What this browser can do, and what it does to storage. Old browsers must be able to read this. */

/** Of all that the page needs, Safari and Firefox gained the first of these last, and Chrome the second. */
export function isTooOld() {
  return !globalThis.DecompressionStream || !CSS.supports("height", "1dvh");
}

/** Whether this is a tab on an iPhone or an iPad, where storage lasts for seven idle days. */
export function isAppleTab() {
  const { userAgent, maxTouchPoints } = navigator;
  // An iPad calls itself a Macintosh.
  const isApple =
    /iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1);
  const isApp = "standalone" in navigator && navigator.standalone;
  return isApple && !isApp;
}

/**
 * Have the service worker, once there is one, keep a language for offline use.
 * @param {string} code
 */
export function askToKeepLanguage(code) {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage(`words/${code}.js`));
}

let hasAsked = false;

/** Ask the browser, once a visit, not to clear the games when it wants room. It may say no. */
export function askToKeepStorage() {
  if (hasAsked) return;
  hasAsked = true;
  navigator.storage?.persist?.().catch(() => {});
}
