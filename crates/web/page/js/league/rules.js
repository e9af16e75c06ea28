/** @file The league's game, rules and deadline, and how to begin a bot for it. */

import { polled } from "../polled.js";
import { card, sheet } from "../ui/blocks.js";
import { copyable } from "../ui/copy.js";
import { h } from "../ui/dom.js";
import { formatDeadline, sentence } from "../ui/format.js";
import { league, POLL_MS } from "./api.js";

/** @import { LeagueAdmission, LeagueBriefing } from "../types.js" */
/** @import { Child } from "../ui/dom.js" */

/** @type {import("../ui/view.js").View} */
export async function rulesView({ signal }) {
  const load = () => league.home().then(({ briefing, admission }) => ({ briefing, admission }));
  const { element, run } = await polled(load, rulesCards, POLL_MS, signal);
  return { title: "Rules", section: "rules", content: sheet(h("h1", {}, "Rules"), element), run };
}

/** @param {LeagueAdmission} admission */
export function deadlineText({ deadline, extended, frozen, closed }) {
  if (frozen && closed) return sentence(closed);
  if (deadline === null) return "No deadline is set.";
  const coming = extended ? "Your extension ends" : "The deadline is";
  return `${closed ? "The deadline was" : coming} ${formatDeadline(deadline)}.`;
}

/** @param {{ briefing: LeagueBriefing, admission: LeagueAdmission }} league */
export function rulesCards({ briefing: { rules, starter, rehearsal }, admission }) {
  const deadline = `${deadlineText(admission)} An upload counts from when it arrives.`;
  const download = h("a", { href: "/api/league/starter" }, "Download the Python starter");
  return [
    factCard("The game and its rules", [...rules, ["Deadline", deadline]]),
    factCard("Writing a bot", [
      ["Starter", h("p", {}, download, ", or have maze write it:"), copyable(starter)],
      ["Rehearse", h("p", {}, "This plays it under the league's rules:"), copyable(rehearsal)],
    ]),
  ];
}

/** @type {(title: string, facts: [string, ...Child[]][]) => Element} */
function factCard(title, facts) {
  const items = facts.flatMap(([heading, ...text]) => [
    h("dt", { class: "muted" }, heading),
    h("dd", { class: "stack" }, ...text),
  ]);
  return card("stack league-card", h("h2", {}, title), h("dl", {}, ...items));
}
