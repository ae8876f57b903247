// A form that must not be sent twice, and a picture that is sent as soon as it is chosen.

const SECOND_TAP_MS = 4000;

for (const form of document.querySelectorAll("form[data-once]")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < SECOND_TAP_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
}

const picture = document.getElementById("picture");
const note = document.getElementById("picture-note");
if (picture instanceof HTMLInputElement && note) {
  picture.addEventListener("change", () => {
    const file = picture.files?.[0];
    if (!file) return;
    const { mostMb, sending = "", tooLarge = "" } = picture.dataset;
    const fits = file.size <= Number(mostMb) * 2 ** 20;
    note.className = fits ? "hint" : "fault";
    note.textContent = fits ? sending : tooLarge;
    if (fits) picture.form?.submit();
  });
}
