/**
 * An element that the page is known to have. Its class is named only for the type checker.
 * @type {<T extends Element = HTMLElement>(id: string, type?: new () => T) => T}
 */
export const element = (id) => /** @type {never} */ (document.getElementById(id));

/**
 * A number from 0 to 1, which reads as either end only if it is exactly that.
 * @type {(share: number, digits: number) => string}
 */
export function rounded(share, digits) {
  const least = 10 ** -digits;
  return (share > 0 && share < 1 ? Math.min(Math.max(share, least), 1 - least) : share).toFixed(digits);
}
