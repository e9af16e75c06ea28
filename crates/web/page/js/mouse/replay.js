/** @file Watching a run: beside what its mouse knew, or beside another from the same start. */

import { mouse, workbench } from "../api.js";
import { backLink } from "../back-link.js";
import { muted } from "../ui/blocks.js";
import { button, keyLegend, once } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { PLAYBACK_KEYS } from "../ui/playback.js";
import { go } from "../ui/view.js";
import { bestOf } from "./outcome.js";
import { rivalOf, runViewer } from "./viewer.js";

/** @type {import("../ui/view.js").View} */
export async function replayView(visit) {
  const { id, query } = visit;
  const [replay, rival, back] = await Promise.all([
    mouse.replay(id),
    rivalOf(id, query),
    backLink(id),
  ]);
  const replays = [replay, ...rival.replays];
  const viewer = runViewer(replays, visit);
  const facts = [
    replay.mazeName,
    replay.start && `from ${replay.start}`,
    replay.contest?.rules,
    replays.length > 1 && bestOf(replay),
  ];
  const toWorkbench = once(async () => {
    const settings = new URLSearchParams({
      bot: id.startsWith("file-") ? replay.bot : "",
      contest: replay.contest?.rules ?? "",
    });
    go(`workbench/${await workbench.open({ run: id })}?${settings}`);
  });
  const content = h(
    "div",
    { class: "stack replay" },
    h(
      "header",
      { class: "wrap" },
      h(
        "div",
        { class: "wrap" },
        back,
        h("h1", {}, replays.map(({ bot }) => bot).join(" vs ")),
        muted(facts.filter(Boolean).join(" · ")),
      ),
      rival.picker,
      button("edit", "Workbench", toWorkbench, { hidden: "league" in document.body.dataset }),
    ),
    viewer.element,
    keyLegend(PLAYBACK_KEYS),
  );

  async function run() {
    await Promise.all([viewer.playback.seek(Number(query.get("frame")) || 0), viewer.update()]);
    if (!query.has("frame")) await viewer.playback.play();
  }
  return { title: `${replay.bot} in ${replay.mazeName}`, section: "watch", content, run };
}
