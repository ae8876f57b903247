/** The scripts' own words in the page's language. A page without a catalogue is in English. */

const page = globalThis.document?.body?.dataset ?? {};

export const language = page.words ? document.documentElement.lang : "en";

/** @type {Map<string, string>} */
const catalogue = new Map(Object.entries(JSON.parse(page.words ?? "{}")));

/**
 * @param {string} message In English, with each value's name in braces.
 * @param {Record<string, string | number | undefined>} values
 */
export function _(message, values = {}) {
  const text = catalogue.get(message) ?? message;
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
