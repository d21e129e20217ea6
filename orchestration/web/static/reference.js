// The API page's forms, which show the answer as it comes.
"use strict";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.try) return;
  event.preventDefault();
  const shown = one("pre", form);
  try {
    const answer = await ask(form.dataset.try, { method: "POST", body: form.elements.body.value });
    shown.textContent = `${answer.status} ${answer.statusText}\n${await answer.text()}`;
  } catch (error) {
    shown.textContent = error.message;
  }
  shown.hidden = false;
});
