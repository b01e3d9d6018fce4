// Small helpers for the document.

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
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(Node | string)} children strings stay text
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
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
 * A button that is off keeps its focus, which a disabled one would lose.
 * @param {Element} button
 * @param {boolean} isOn
 */
export function enable(button, isOn) {
  button.setAttribute("aria-disabled", String(!isOn));
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onClick(id, act) {
  element(id).addEventListener("click", () => {
    if (element(id).getAttribute("aria-disabled") !== "true") act();
  });
}

/**
 * The nearest element with this data attribute, at an event's target or around it.
 * @param {Event} event
 * @param {string} name
 * @returns {string | undefined} its value
 */
export function dataAt(event, name) {
  const holder = event.target instanceof Element ? event.target.closest(`[data-${name}]`) : null;
  return holder?.getAttribute(`data-${name}`) ?? undefined;
}

/**
 * Whether a key belongs to a form control, or to a shortcut of the browser.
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
 * The capital letter of a key. Where a layout has no Latin letters, it is the one on an English keyboard.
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

/** @returns {unknown} what the page was written with */
export function pageData() {
  return JSON.parse(element("data").textContent ?? "");
}

/**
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
