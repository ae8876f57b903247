/** The scripts' own words in the page's language. English needs no catalogue. */

export const language = globalThis.document?.documentElement?.lang || "en";

/** @type {Map<string, string>} */
const catalogue = new Map(language === "en" ? [] : Object.entries(await fetchCatalogue()));

/** @returns {Promise<Record<string, string>>} Empty if it cannot be had: English will do. */
function fetchCatalogue() {
  return fetch("/words.json")
    .then((response) => (response.ok ? response.json() : {}))
    .catch(() => ({}));
}

/**
 * @param {string} message In English, with each value's name in braces.
 * @param {Record<string, string | number>} values
 */
export function _(message, values = {}) {
  const text = catalogue.get(message) ?? message;
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
