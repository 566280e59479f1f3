// Makes elements. Strings become text nodes, so nothing that a user types is ever read as markup.

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Fills a group with buttons, of which one is pressed. Returns the function that says which.
 * @param {HTMLElement} group
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => void} onChoose
 * @returns {(chosen: string) => void}
 */
export function offer(group, choices, onChoose) {
  const buttons = choices.map(([value, label]) => html("button", { value }, label));
  for (const button of buttons) button.addEventListener("click", () => onChoose(button.value));
  group.replaceChildren(...buttons);
  return (chosen) => buttons.forEach((button) => button.setAttribute("aria-pressed", `${button.value === chosen}`));
}
