import { _ } from "./words.js";

/**
 * Calls one of the room's JSON routes. A failure throws an Error with a sentence for the person.
 * @param {string} path
 * @param {string} [method]
 * @param {object} [body]
 */
export async function api(path, method = "GET", body = undefined) {
  const response = await fetch(`/api/${path}`, {
    method,
    headers: {
      "Content-Type": "application/json",
      "X-CSRF-Token": document.body.dataset.csrf ?? "",
    },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error(_("The room cannot be reached. Try again in a moment."));
  });
  const answer = await response.json().catch(() => undefined);
  if (!response.ok)
    throw new Error(
      answer?.reason ?? _("The room refused ({status}).", { status: response.status }),
    );
  return answer;
}
