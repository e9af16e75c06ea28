/** @file The item of least cost. */

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} cost Infinite rules an item out.
 */
export function minBy(items, cost) {
  let best;
  let least = Infinity;
  for (const item of items) {
    const value = cost(item);
    if (value < least) [best, least] = [item, value];
  }
  return best;
}
