/**
 * An element that the page is known to have. Its class is named only for the type checker.
 * @type {<T extends Element = HTMLElement>(id: string, type?: new () => T) => T}
 */
export const element = (id) => /** @type {never} */ (document.getElementById(id));
