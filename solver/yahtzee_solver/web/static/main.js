/** Starts the page, or tells a browser that it is too old. Such a browser must be able to read this. */

import { isTooOld } from "./page/device.js";
import { speak, spoken, t } from "./page/language.js";

async function start() {
  if (isTooOld()) {
    await speak(navigator.languages);
    document.documentElement.lang = spoken();
    for (const line of document.querySelectorAll(".loading")) line.textContent = t("tooOld");
    return;
  }
  const { startPage } = await import("./screens/start.js");
  await startPage();
}

start();
