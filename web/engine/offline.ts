const QUIET_MS = 1500; // the first answer and the fonts come first

/** Have the service worker keep the site for use with no network. */
export function keepOffline(): void {
  setTimeout(async () => {
    try {
      await navigator.serviceWorker.register("service-worker.js");
    } catch {
      // Plain http, blocked storage or no network: the page works as before, only not offline.
    }
  }, QUIET_MS);
}
