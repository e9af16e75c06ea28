/** @file Finding the best of a list. */

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} cost Infinite rules an item out.
 */
export function cheapest(items, cost) {
  let best;
  let least = Infinity;
  for (const item of items) {
    const price = cost(item);
    if (price < least) [best, least] = [item, price];
  }
  return best;
}
