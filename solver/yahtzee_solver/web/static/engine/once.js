/**
 * A function whose callers share one reading. After a failure, the next caller tries again.
 * @template T
 * @param {() => Promise<T>} read
 * @returns {() => Promise<T>}
 */
export function once(read) {
  /** @type {Promise<T> | undefined} */
  let reading;
  return () => {
    reading ??= read().catch((error) => {
      reading = undefined;
      throw error;
    });
    return reading;
  };
}
