/** Opens the socket while the table's script is still on its way, which saves two round trips. */

{
  const era = document.querySelector("meta[name=era]")?.getAttribute("content");
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws?era=${era}`);
  /** @type {Event[]} */
  const missed = [];
  socket.onmessage = socket.onclose = (/** @type {Event} */ event) => missed.push(event);
  Object.assign(window, { earlySocket: { socket, missed } });
}
