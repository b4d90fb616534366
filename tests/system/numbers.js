// Numbers for tests to count and choose by.

export const range = (size) => [...Array(size).keys()];

export const randomBelow = (limit) => Math.floor(Math.random() * limit);

/** A test that uses this names it, so that a failure can be repeated with SEED. */
export const seed = Number(process.env.SEED ?? 1 + randomBelow(2 ** 30));

/** Repeatable numbers from 0 up to `limit`. */
export function seededRandom(state) {
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}
