/** @file Shows the view that the address names. */

import { beginVisit } from "./request.js";
import { notice } from "./ui/blocks.js";
import { button } from "./ui/controls.js";
import { sentence } from "./ui/format.js";
import { keepShortcutsAfterClicks } from "./ui/keys.js";
import { themeSwitch } from "./ui/theme.js";
import { dismissToast, toast } from "./ui/toast.js";
import { go } from "./ui/view.js";

/** @import { Page, View } from "./ui/view.js" */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

/** @param {Map<string, View>} views */
async function route(views) {
  const signal = leave();
  const [path, query] = location.hash.slice(2).split("?");
  const [name, id = ""] = path.split("/");
  main.ariaBusy = "true";
  try {
    const view = views.get(name);
    if (!view) throw new Error("there is nothing at this address");
    const page = await view({
      id: encodeURIComponent(id),
      query: new URLSearchParams(query),
      signal,
    });
    if (signal.aborted) return;
    show(page);
    await page.run?.();
  } catch (error) {
    if (!signal.aborted) fail(/** @type {Error} */ (error));
  }
}

/** Ends the view on show, and returns the signal of the next. */
function leave() {
  visit.abort();
  dismissToast();
  visit = new AbortController();
  beginVisit(visit.signal);
  return visit.signal;
}

/** @param {Page} page */
function show({ title, section, content }) {
  main.ariaBusy = null;
  document.title = `${title} · maze arena`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("data-section") === section ? "page" : null;
  }
  main.replaceChildren(content);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/**
 * Replaces a view that can no longer be updated with its error.
 * @param {Error} error
 */
function fail(error) {
  leave();
  const home = button("back", "Back to the start", () => go(""), { class: "button primary" });
  const content = notice("Nothing to show", sentence(error.message), home);
  show({ title: "Nothing to show", section: "play", content });
}

/** @param {Map<string, View>} views By the first part of the address. */
export function startRouter(views) {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (event.reason?.isRestart) fail(event.reason);
    // Leaving a view aborts its requests and animations, which is not an error.
    else if (event.reason?.name !== "AbortError") toast(sentence(event.reason.message));
  });
  addEventListener("hashchange", () => route(views));
  keepShortcutsAfterClicks(main);
  document.querySelector(".site-header")?.append(themeSwitch());
  route(views);
}
