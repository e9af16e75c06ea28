/** @file Uploading a bot, and the log of uploads, from which each upload's outcome is read. */

import { redrawn } from "../polled.js";
import { card, muted, warning } from "../ui/blocks.js";
import { button } from "../ui/controls.js";
import { copyable } from "../ui/copy.js";
import { h, set } from "../ui/dom.js";
import { formatMoment, list, sentence } from "../ui/format.js";
import { owner } from "./api.js";
import { deadlineText } from "./rules.js";
import { tableCard } from "./tables.js";

/** @import { LeagueUploads, LoggedUpload } from "../types.js" */
/** @import { Column } from "../ui/table.js" */

const MAX_UPLOAD_MB = 8;
const LISTED_AT_FIRST = 5;

/**
 * The status shown for each entrant's upload until the log differs from `followed`, the log at the
 * time of sending. It is global, since an upload continues after its view is left.
 * @type {Map<number, { followed: string, text: string, isSending: boolean }>}
 */
const unlogged = new Map();

/** @param {LoggedUpload} upload */
const isUnderWay = ({ version, refusal }) => version === null && refusal === null;

/** @type {Column<LoggedUpload>[]} */
const COLUMNS = [
  ["File", nameOf, "name"],
  ["Arrived", ({ arrived }) => formatMoment(arrived)],
  [
    "Outcome",
    (upload) => {
      const [text, details] = outcomeOf(upload);
      const line = h("span", { class: upload.refusal && "bad" }, text);
      return details ? h("details", {}, h("summary", {}, line), h("pre", {}, details)) : line;
    },
    "text",
  ],
];

/**
 * @param {number} entrant
 * @param {string[]} languages
 * @param {() => Promise<void>} refreshAll Calls `refresh`, among others.
 */
export function uploadCards(entrant, languages, refreshAll) {
  let [latest, logged] = [LISTED_AT_FIRST, ""];
  const input = h("input", { type: "file", hidden: true, onchange: () => upload() });
  const choose = button("upload", "Upload a bot", () => input.click(), { class: "button primary" });
  const admission = redrawn((/** @type {LeagueUploads["admission"]} */ it) => [
    (it.closed ? warning : muted)(deadlineText(it)),
  ]);
  const status = redrawn((/** @type {[string, string?, boolean?]} */ [text, details, isBad]) => [
    text && h("p", { class: isBad ? "bad" : "verdict" }, text),
    details && h("pre", {}, details),
  ]);
  const showAll = button("down", "Show all", () => {
    latest = 1e6;
    refreshAll();
  });
  const log = redrawn((/** @type {LoggedUpload[]} */ uploads) => [
    uploads.length > 0 && tableCard("Uploads", COLUMNS, uploads, showAll),
  ]);

  async function refresh() {
    const { uploads, count, ...rest } = await owner.uploads(latest);
    logged = `${count} ${uploads[0]?.arrived}`;
    if (unlogged.get(entrant)?.followed !== logged) unlogged.delete(entrant);
    const [own, shown] = [unlogged.get(entrant), uploads.find(isUnderWay) ?? uploads[0]];
    if (own) status.show([own.text, "", !own.isSending]);
    else status.show(shown ? [...outcomeOf(shown), shown.refusal !== null] : [""]);
    choose.disabled = Boolean(rest.admission.closed || own?.isSending || uploads.some(isUnderWay));
    showAll.hidden = count === uploads.length;
    admission.show(rest.admission);
    log.show(uploads);
    return rest.admission;
  }

  /**
   * @param {string} name
   * @param {() => Promise<unknown>} request
   * @param {number} bytes
   */
  async function send(name, request, bytes = 0) {
    const own = { followed: logged, text: `Sending ${name}…`, isSending: true };
    unlogged.set(entrant, own);
    status.show([own.text]);
    choose.disabled = true;
    status.element.scrollIntoView({ block: "nearest" });
    await request().catch((error) => {
      own.text = failureOf(error, bytes);
      own.isSending = false;
      if (unlogged.get(entrant) === own) status.show([own.text, "", true]);
    });
    // The next poll tries again, and says so if the server is out of reach.
    await refreshAll().catch(() => {});
  }

  function upload() {
    const file = input.files?.[0];
    input.value = "";
    if (file) send(file.name, () => owner.upload(file), file.size);
  }

  /** @param {number} version */
  function restore(version) {
    const question = `Enter the code of version ${version} again? Its rating starts afresh.`;
    if (confirm(question)) send(`version ${version}`, () => owner.restore(version));
  }

  const curl = `curl -T bot.py -H "Authorization: Bearer $TOKEN" ${location.origin}/api/league/me/uploads/`;
  const element = card(
    "stack league-card",
    h(
      "p",
      {},
      `One source file or a zip, in any of ${list(languages)}. If it does not work, your last version plays on. `,
      h("a", { href: "#/rules" }, "The rules and a starter"),
    ),
    admission.element,
    h("div", {}, choose, input),
    set(status.element, { role: "status" }),
    h(
      "details",
      {},
      h("summary", { class: "muted" }, "From a terminal"),
      copyable(curl),
      muted("TOKEN is the last part of your link."),
    ),
  );
  return { element, log: log.element, refresh, restore };
}

/** @param {LoggedUpload} upload */
function nameOf({ file_name, restores }) {
  return restores === null ? file_name : `${file_name} of version ${restores}`;
}

/** @type {(upload: LoggedUpload) => [text: string, details: string]} */
function outcomeOf(upload) {
  const { version, commands, refusal } = upload;
  if (refusal !== null) {
    const [first, ...rest] = refusal.split("\n");
    return [`Not entered. ${sentence(first)}`, rest.join("\n")];
  }
  if (version === null) return [`Building and trying ${nameOf(upload)}…`, ""];
  const built = commands?.build ? `Built with: ${commands.build}\n` : "";
  return [`Version ${version} has entered.`, `${built}Run as: ${commands?.run}`];
}

/**
 * Describes a failed upload. Unless it was refused, it may have been entered and its answer lost.
 * @type {(error: Error & { status?: number }, bytes: number) => string}
 */
function failureOf({ status = 0, message }, bytes) {
  // The server cuts off an oversized upload, so the browser may never see its answer.
  if (bytes > MAX_UPLOAD_MB << 20) return `Not entered. An upload is at most ${MAX_UPLOAD_MB} MB.`;
  if (status >= 400 && status < 500) return `Not entered. ${sentence(message)}`;
  const cause = status ? sentence(message) : "No answer came.";
  return `${cause} If the upload arrived, it will show here; if it does not, send it again.`;
}
