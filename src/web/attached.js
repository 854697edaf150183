/**
 * Lets a game keep facts of its own about a table, a seat or a shoe, for as long as that lasts.
 * @template Facts
 * @param {() => Facts} fresh
 * @returns {(owner: object) => Facts}
 */
export function attached(fresh) {
  /** @type {WeakMap<object, Facts>} */
  const all = new WeakMap();
  return (owner) => {
    const facts = all.get(owner) ?? fresh();
    all.set(owner, facts);
    return facts;
  };
}
