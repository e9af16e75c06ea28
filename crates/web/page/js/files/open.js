/** @file Opening the files that the user picks, or drops anywhere on the page. */

import { files } from "../api.js";
import { h } from "../ui/dom.js";
import { sentence } from "../ui/format.js";
import { toast } from "../ui/toast.js";
import { go } from "../ui/view.js";

/** The most files that the server keeps open. */
const MAX_FILES = 64;

/**
 * Shows a single file, or else the list of files, and reports each that cannot be opened.
 * @param {File[]} picked
 * @param {string[]} [problems] Errors found earlier, to report with any new ones.
 */
export async function openFiles(picked, problems = []) {
  if (picked.length > MAX_FILES) throw new Error(`choose at most ${MAX_FILES} files at a time`);
  const opened = [];
  const status = document.body.appendChild(h("p", { class: "row reading", role: "status" }));
  for (const file of picked) {
    status.textContent = `Reading ${file.name}…`;
    try {
      opened.push((await files.upload(file)).id);
    } catch (error) {
      if (/** @type {Error} */ (error).name === "AbortError") return status.remove();
      problems.push(/** @type {Error} */ (error).message);
    }
  }
  status.remove();
  // Leaving a view dismisses its toast, so the report waits until that has happened.
  const report = () => problems.length > 0 && toast(problems.map(sentence).join("\n"));
  if (opened.length === 0) return void report();
  addEventListener("hashchange", report, { once: true });
  go(opened.length === 1 && problems.length === 0 ? `files/${opened[0]}` : "watch");
}

export function acceptDroppedFiles() {
  /** @param {DragEvent} event */
  function listener(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.toggleAttribute("data-dropping", event.type === "dragover");
    if (event.type !== "drop") return;
    const [picked, problems] = /** @type {[File[], string[]]} */ ([[], []]);
    for (const item of event.dataTransfer.items) {
      const file = item.getAsFile();
      if (item.webkitGetAsEntry()?.isDirectory)
        problems.push(`${file?.name}: a folder; drop the files in it instead`);
      else if (file) picked.push(file);
    }
    openFiles(picked, problems);
  }
  addEventListener("dragover", listener);
  addEventListener("dragleave", listener);
  addEventListener("drop", listener);
}
