/** @file Formatting numbers, times, lists and messages. */

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const BRIEF_TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: "short", timeStyle: "short" });
const MOMENTS = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const DEADLINES = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" });
const LISTS = new Intl.ListFormat("en-GB");

/** @param {number} value */
export const formatNumber = (value) => NUMBERS.format(value);

/** @param {number} share */
export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** @param {number} loss A difference of chances, given in percentage points. */
export const points = (loss) => count(Math.round(100 * loss), "point");

/** @param {number} rating */
export const formatRating = (rating) => `${rating >= 0.5 ? "+" : ""}${Math.round(rating)}`;

/** @param {number} time In seconds since 1970. */
export const formatTime = (time) => TIMES.format(1000 * time);

/** @param {number} time In seconds since 1970. Its date is given in digits. */
export const formatBriefly = (time) => BRIEF_TIMES.format(1000 * time);

/** @param {number} time In seconds since 1970. It is given to the second. */
export const formatMoment = (time) => MOMENTS.format(1000 * time);

/** @param {number} time In seconds since 1970. It is given with its weekday and time zone. */
export const formatDeadline = (time) => DEADLINES.format(1000 * time);

/** @param {string[]} items */
export const list = (items) => LISTS.format(items);

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * Makes a sentence of a server message. A leading file name is not capitalised.
 * @param {string} text
 */
export const sentence = (text) => `${/^[a-z]+ /.test(text) ? capital(text) : text}.`;

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${formatNumber(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} value */
export const seconds = (value) => `${value.toFixed(3)} s`;
