// Small helpers for working with the DOM.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} id
 * @returns {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement}
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialog(id) {
  return /** @type {HTMLDialogElement} */ (element(id));
}

/**
 * Creates an HTML element. A string among `children` becomes text, and is never parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Creates an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Turns `button` on or off. It sets `aria-disabled`, because a button with the `disabled` attribute would
 * lose the keyboard focus.
 * @param {Element} button
 * @param {boolean} isOn
 */
export function enable(button, isOn) {
  button.setAttribute("aria-disabled", String(!isOn));
}

/**
 * Calls `act` whenever the button `id` is clicked, unless `enable` has turned the button off.
 * @param {string} id
 * @param {() => void} act
 */
export function onClick(id, act) {
  element(id).addEventListener("click", () => {
    if (element(id).getAttribute("aria-disabled") !== "true") act();
  });
}

/**
 * Returns the value of the attribute `data-<name>` on the target of `event`, or on the target's nearest
 * ancestor that has the attribute.
 * @param {Event} event
 * @param {string} name
 * @returns {string | undefined}
 */
export function dataAt(event, name) {
  const holder = event.target instanceof Element ? event.target.closest(`[data-${name}]`) : null;
  return holder?.getAttribute(`data-${name}`) ?? undefined;
}

/**
 * Returns whether a key press is meant for a text field, or may be one of the browser's shortcuts.
 * @param {KeyboardEvent} event
 */
export function isTaken(event) {
  return event.altKey || event.ctrlKey || event.metaKey || isTyping(event);
}

/** @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches("textarea, input[type=number]");
}

/**
 * Returns the character of the pressed key, in upper case. On a keyboard layout without Latin letters, it
 * returns the letter that the same key has on an English keyboard.
 * @param {KeyboardEvent} event
 */
export function letterOf(event) {
  const isLatin = /^[ -~]$/.test(event.key);
  return isLatin ? event.key.toUpperCase() : (/^Key(.)$/.exec(event.code)?.[1] ?? "");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Returns the JSON data that the program embedded in the page.
 * @returns {unknown}
 */
export function pageData() {
  return JSON.parse(element("data").textContent ?? "");
}

/**
 * Makes the browser download `text` as a file called `name`.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
