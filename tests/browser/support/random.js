/**
 * A seeded source of whole numbers below a limit: Park and Miller's generator.
 * @param {number} seed a positive whole number
 * @returns {(limit: number) => number}
 */
export function seededRandom(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * limit);
  };
}
