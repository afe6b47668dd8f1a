/** Shows the first screen, and then has the browser keep the page for offline use. */

/** @import { Opener } from "../page/app.js" */

import { App } from "../page/app.js";
import { find } from "../page/dom.js";
import { drawBar } from "../parts/bar.js";
import { openAdvise, openLink } from "./advise.js";
import { openPlay } from "./play.js";

/** A link to a position needs none of these screens, so its advice does not wait for them. */
const LATER = {
  home: () => import("./home.js"),
  review: () => import("./review.js"),
  practice: () => import("./practice.js"),
  position: () => import("./position.js"),
};

/** @type {Record<string, Opener>} By the first part of the address. */
const ROUTES = {
  "": async (...address) => (await LATER.home()).openHome(...address),
  game: openPlay,
  advise: openAdvise,
  position: openLink,
  review: async (...address) => (await LATER.review()).openReview(...address),
  retry: async (...address) => (await LATER.review()).openRetry(...address),
  practise: async (...address) => (await LATER.practice()).openPractice(...address),
};

export async function startPage() {
  const app = new App(JSON.parse(find("#editions").textContent ?? ""), ROUTES, drawBar);
  await app.start();
  // The rest must be of this version, so it is loaded before a newer one can take its place.
  await Promise.allSettled(Object.values(LATER).map((load) => load()));
  await Promise.all([keepOffline(app), app.library.stockUp()]);
}

/**
 * Browsers offer service workers only to HTTPS and to this machine.
 * @param {App} app
 */
async function keepOffline(app) {
  const workers = navigator.serviceWorker;
  if (workers?.controller) workers.oncontrollerchange = () => app.offerNewVersion();
  await workers?.register("service-worker.js").catch(() => {});
}
