// Building and updating elements. Text only ever goes in as text, never as markup.

/**
 * @typedef {Node | string | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
export const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes | string} attributes A string is the class.
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  const named = typeof attributes === "string" ? { class: attributes || undefined } : attributes;
  return fill(document.createElement(tag), named, children);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...Child} children */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Text for a screen reader only. @param {string} text */
export const spoken = (text) => el("span", "spoken", text);

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds the children only when `facts` differ, so that focus and animations are left alone.
 * @param {Element} parent @param {unknown} facts @param {() => Child[]} build
 * @returns {boolean} Whether it did.
 */
export function redraw(parent, facts, build) {
  const signature = JSON.stringify(facts);
  if (drawnFrom.get(parent) === signature) return false;
  drawnFrom.set(parent, signature);
  parent.replaceChildren(...present(build()));
  return true;
}

/**
 * @template Item
 * @typedef {{ root: Element, draw?: (item: Item) => void }} Row
 */

/**
 * Keeps one child of `parent` for each item, in order, and reuses those whose key is the same.
 * @template Item
 */
export class KeyedList {
  /** @type {Map<string, Row<Item>>} */
  #rows = new Map();
  #parent;
  #keyOf;
  #create;

  /**
   * @param {Element} parent
   * @param {(item: Item, index: number) => string} keyOf
   * @param {(item: Item, index: number) => Row<Item>} create
   */
  constructor(parent, keyOf, create) {
    this.#parent = parent;
    this.#keyOf = keyOf;
    this.#create = create;
  }

  /** @param {Item[]} items */
  draw(items) {
    const keys = items.map(this.#keyOf);
    for (const [key, row] of this.#rows) {
      if (!keys.includes(key) && this.#rows.delete(key)) row.root.remove();
    }
    for (const [index, item] of items.entries()) {
      const row = this.#rows.get(keys[index]) ?? this.#create(item, index);
      this.#rows.set(keys[index], row);
      const there = this.#parent.children[index] ?? null;
      if (there !== row.root) this.#parent.insertBefore(row.root, there);
      row.draw?.(item);
    }
  }
}
