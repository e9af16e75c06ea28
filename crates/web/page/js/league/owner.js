/** @file An entrant's own page, which its secret link opens. */

import { poll, redrawn } from "../polled.js";
import { card, muted, notice, sheet } from "../ui/blocks.js";
import { button, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { coalesce } from "../ui/tasks.js";
import { forward, go } from "../ui/view.js";
import { accountCard } from "./account.js";
import { league, owner, POLL_MS } from "./api.js";
import { entrantCards } from "./entrant.js";
import { rulesCards } from "./rules.js";
import { replayLink } from "./tables.js";
import { token } from "./token.js";
import { uploadCards } from "./uploads.js";

/** @import { ApiError } from "../request.js" */
/** @import { LeagueOutput } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Page, Visit } from "../ui/view.js" */
/** @import { GameKind } from "./tables.js" */

/** @type {(content: Element) => Page} */
const pageOf = (content) => ({ title: "My bot", section: "me", content });

/** @type {import("../ui/view.js").View} */
export async function ownerView(visit) {
  // This request retries until the server can be reached.
  const { game } = await league.home();
  if (visit.id) return signIn(visit.id);
  if (token.get()) return ownerPage(game, visit).catch((error) => pageOf(deadLink(error)));
  return pageOf(notice("Open your link", "The organiser gives each entrant a secret link."));
}

/**
 * Signs in with `secret`. If it is refused, the current entrant stays signed in.
 * @param {string} secret
 */
async function signIn(secret) {
  try {
    await owner.check(secret);
  } catch (error) {
    const present = token.get() && (await owner.read().catch(() => null));
    const stay = present && button("next", `Continue as ${present.name}`, () => go("me"));
    return pageOf(deadLink(/** @type {ApiError} */ (error), stay));
  }
  token.signIn(secret);
  // Redirect, to remove the token from the address bar and the history.
  return forward("me");
}

/** @type {(error: ApiError, ...more: Child[]) => Element} Throws any error but a refused token. */
function deadLink(error, ...more) {
  if (error.status !== 401) throw error;
  return notice("This link no longer works", sentence(error.message), ...more);
}

/** @type {(game: GameKind, visit: Visit) => Promise<Page>} */
async function ownerPage(game, { query, signal }) {
  const me = await owner.read();
  const refresh = coalesce(async () => {
    const loaded = Promise.all([league.home(), league.profile(me.id)]);
    // Only the request with the token says why an entrant is gone, so report its error first.
    await loaded.catch(() => {});
    const admission = await uploads.refresh();
    const [home, profile] = await loaded;
    rules.show(profile.versions.length === 0 && { briefing: home.briefing, admission });
    await cards.show(home, profile);
  });
  const uploads = uploadCards(me.id, me.languages, refresh);
  const rules = redrawn((/** @type {Parameters<typeof rulesCards>[0] | false} */ facts) =>
    facts ? rulesCards(facts) : [],
  );
  const cards = entrantCards(game, me.id, query, [
    "Code",
    ({ version, has_code, isCurrent }) => {
      const save = () => owner.download(`me/versions/${version}`);
      const restore = () => uploads.restore(version);
      const back = !isCurrent && iconButton("undo", `Go back to version ${version}`, restore);
      return (
        has_code && h("div", {}, back, iconButton("save", `Download version ${version}`, save))
      );
    },
    "number",
  ]);
  await refresh();
  const content = sheet(
    cards.heading,
    uploads.element,
    rules.element,
    uploads.log,
    ...cards.elements,
    outputCard(game, me.outputs),
    accountCard(me, refresh),
  );

  async function run() {
    cards.returnToPlace();
    await poll(refresh, POLL_MS, signal).catch((error) => fill(content, deadLink(error)));
  }
  return { title: me.public_name, section: "me", content, run };
}

/** @type {(game: GameKind, outputs: LeagueOutput[]) => Element} */
function outputCard(kind, outputs) {
  /** @param {LeagueOutput} output */
  const item = ({ game, ejected, text }) =>
    h(
      "details",
      {},
      h(
        "summary",
        { class: ejected ? "clipped bad" : "clipped" },
        `${game}: ${text.trim().slice(0, 200).split("\n")[0]}`,
      ),
      h(
        "p",
        { class: "row" },
        "Replay ",
        replayLink(kind, game, game),
        iconButton("save", `Download the record of ${game}`, () => owner.download(`games/${game}`)),
      ),
      h("pre", {}, text),
    );
  const items = h("div", { class: "league-outputs" }, ...outputs.map(item));
  const reload = async () => fill(items, ...(await owner.read()).outputs.map(item));
  return card(
    "stack league-card",
    h(
      "header",
      { class: "row" },
      h("h2", {}, "Output and ejections"),
      iconButton("rotateRight", "Reload", reload),
    ),
    muted("Only you see these, and the output and drawings in the replays of your games."),
    items,
  );
}
