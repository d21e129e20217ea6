// Keeps what is typed and not yet stored by the server, in the browser.
// A form with `data-draft` is kept until it is saved. One with `data-keep` is kept as long as its tab.
"use strict";

function keep(form) {
  const [storage, key] = placeOf(form);
  const fields = all("input[name], select[name], textarea[name]", form);
  // A file cannot be kept, and the settings that were meant for it would puzzle without it.
  const kept = fields.some((field) => field.files?.length) ? all("textarea[name]", form) : fields;
  const values = kept.filter((field) => field.type !== "file" && (field.checked || !isChoice(field)));
  try {
    storage.setItem(key, JSON.stringify(Object.fromEntries(values.map((field) => [field.name, field.value]))));
  } catch {
    storage.removeItem(key); // It is too large, and an older draft must not come back in its place.
  }
}

// True if that changed anything.
function restore(form) {
  const [storage, key] = placeOf(form);
  const values = JSON.parse(storage.getItem(key) ?? "{}");
  const before = `${new URLSearchParams(new FormData(form))}`;
  for (const field of all("[name]", form).filter((field) => field.name in values)) {
    if (isChoice(field)) field.checked = field.value === values[field.name];
    else field.value = values[field.name];
  }
  return before !== `${new URLSearchParams(new FormData(form))}`;
}

const isChoice = (field) => field.matches("[type=radio], [type=checkbox]");
const placeOf = ({ dataset }) => (dataset.draft ? [localStorage, dataset.draft] : [sessionStorage, dataset.keep]);

document.addEventListener("input", ({ target }) => target.form?.matches("[data-draft], [data-keep]") && keep(target.form));

document.addEventListener("shown", ({ detail: { form, ok, replaced, first } }) => {
  if (ok && form?.dataset.draft && form.checkValidity()) localStorage.removeItem(form.dataset.draft);
  const draft = one("[data-draft]");
  if (draft && replaced && restore(draft)) one(".when-restored").hidden = false;
  const kept = one("[data-keep]");
  if (kept && !first) keep(kept);
  else if (kept && restore(kept) && kept.matches("[data-rerun]")) kept.requestSubmit();
});

document.addEventListener("submit", ({ target }) => target.matches("#sign-out") && sessionStorage.clear());
