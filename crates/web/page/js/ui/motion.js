/** @file Animation, unless the user has asked for less motion. */

import { sleep } from "./tasks.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Resolves when the animation ends or is cancelled.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration
 * @param {string} [easing]
 */
export async function animate(element, keyframes, duration, easing = "ease-in-out") {
  if (reducedMotion.matches || duration === 0) return;
  await element.animate(keyframes, { duration, easing }).finished.catch(() => {});
}

/**
 * A pause that only serves to let the eye follow an animation.
 * @param {number} milliseconds
 */
export function pause(milliseconds) {
  return sleep(reducedMotion.matches ? 0 : milliseconds);
}
