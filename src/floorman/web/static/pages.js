// Small comforts for every page: local times, copy buttons, and asking before a grave step.

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

for (const time of document.querySelectorAll("time")) {
  if (time.dateTime) time.textContent = when.format(new Date(time.dateTime));
}

document.addEventListener("submit", (event) => {
  const question = event.target instanceof HTMLFormElement && event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copy) return;
  const source = document.getElementById(target.dataset.copy);
  if (!(source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement)) return;
  source.select();
  // Browsers withhold the clipboard API from plain HTTP, which is what a home network has.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
  else document.execCommand("copy");
  target.textContent = "Copied";
});
