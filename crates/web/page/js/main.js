/** @file Shows the view that the address names. */

import { fileView } from "./files/view.js";
import { labyrinthView } from "./labyrinth/view.js";
import { playView } from "./lobby/play.js";
import { liveView, watchView } from "./lobby/watch.js";
import { playRunView } from "./mouse/play.js";
import { replayView } from "./mouse/replay.js";
import { h } from "./ui/dom.js";
import { sentence } from "./ui/format.js";
import { notice } from "./ui/notice.js";
import { themeSwitch } from "./ui/theme.js";
import { dismissToast, toast } from "./ui/toast.js";

/** @import { View } from "./ui/view.js" */

/** @type {Map<string, View>} */
const VIEWS = new Map([
  ["", playView],
  ["watch", watchView],
  ["live", liveView],
  ["files", fileView],
  ["labyrinth", labyrinthView],
  ["mouse", playRunView],
  ["run", replayView],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

async function route() {
  visit.abort();
  dismissToast();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id = ""] = path.split("/");
  const view = VIEWS.get(name) ?? playView;
  main.ariaBusy = "true";
  const page = await view({
    id: encodeURIComponent(id),
    query: new URLSearchParams(query),
    signal,
  }).catch(failure);
  if (signal.aborted) return;

  main.ariaBusy = null;
  document.title = `${page.title} · maze arena`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("data-section") === page.section ? "page" : null;
  }
  main.replaceChildren(page.content);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  await page.run?.();
}

/**
 * @param {Error} error
 * @returns {import("./ui/view.js").Page}
 */
function failure(error) {
  const home = h("a", { class: "button primary", href: "#/" }, "Back to the lobby");
  const content = notice("Nothing to show", sentence(error.message), home);
  return { title: "Nothing to show", section: "play", content };
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  // Leaving a view aborts its requests and animations, which is no failure.
  if (event.reason?.name !== "AbortError") toast(sentence(event.reason.message));
});
addEventListener("hashchange", route);
document.querySelector(".site-header")?.append(themeSwitch());
route();
