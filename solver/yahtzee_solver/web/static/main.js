/** Starts the page, and has the browser keep it for offline use. */

import { App } from "./page/app.js";
import { find, h } from "./page/dom.js";
import { openAdvise } from "./screens/advise.js";
import { openHome } from "./screens/home.js";
import { openPlay } from "./screens/play.js";
import { openPractice } from "./screens/practice.js";
import { openRetry, openReview } from "./screens/review.js";

const app = new App(JSON.parse(find("#editions").textContent ?? ""), {
  "": openHome,
  game: openPlay,
  review: openReview,
  retry: openRetry,
  advise: openAdvise,
  practise: openPractice,
});
await app.start();

// Browsers offer service workers only to HTTPS and to this machine.
const workers = navigator.serviceWorker;
if (workers?.controller) {
  const reload = h("button", { onclick: () => location.reload() }, "Reload");
  workers.oncontrollerchange = () => app.notify("A new version is ready. Your games stay.", reload);
}
await Promise.all([workers?.register("service-worker.js").catch(() => {}), app.library.stockUp()]);
