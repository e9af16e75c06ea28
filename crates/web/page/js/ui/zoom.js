/** @file A frame in which a large drawing can be magnified and scrolled. */

import { iconButton } from "./controls.js";
import { h, set } from "./dom.js";

/**
 * @param {SVGSVGElement} drawing
 * @param {number} side The cells along its longer side.
 * @param {number} legibleSide Up to this many, it needs no magnifying.
 */
export function zoomable(drawing, side, legibleSide) {
  const viewport = h("div", { class: "viewport" }, drawing);
  const most = Math.max(2, side / 8);
  let zoom = 1;

  /** @param {number} factor */
  const magnify = (factor) => {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = viewport;
    const before = zoom;
    zoom = Math.max(1, Math.min(zoom * factor, most));
    set(frame, { "--zoom": zoom });
    set(viewport, { "data-zoomed": zoom > 1 });
    viewport.scrollTo(
      ((scrollLeft + clientWidth / 2) * zoom) / before - clientWidth / 2,
      ((scrollTop + clientHeight / 2) * zoom) / before - clientHeight / 2,
    );
    keepInView(drawing.querySelector(".mouse, .avatar[data-mover]"));
  };
  const buttons = h(
    "div",
    { class: "muted zoom-buttons" },
    iconButton("minus", "Zoom out", () => magnify(1 / 2)),
    iconButton("plus", "Zoom in", () => magnify(2)),
  );
  const { width, height } = drawing.viewBox.baseVal;
  const properties = { class: "zoomable", "--aspect": width / height };
  const frame = h("div", properties, viewport, side > legibleSide && buttons);
  return frame;
}

/**
 * Scrolls a magnified drawing to `part`, if that is out of sight or nearly so.
 * @param {Element | null} part
 */
export function keepInView(part) {
  const viewport = part?.closest(".viewport[data-zoomed]");
  if (!part || !viewport) return;
  const [inner, outer] = [part.getBoundingClientRect(), viewport.getBoundingClientRect()];
  const right = inner.x + inner.width / 2 - (outer.x + outer.width / 2);
  const down = inner.y + inner.height / 2 - (outer.y + outer.height / 2);
  if (Math.abs(right) > 0.4 * outer.width || Math.abs(down) > 0.4 * outer.height) {
    viewport.scrollBy(right, down);
  }
}
