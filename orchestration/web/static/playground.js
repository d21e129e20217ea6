// Uploading files, picking an entity, and mending a wording.
"use strict";

function generate() {
  one("#playground").requestSubmit(one("#generate"));
}

function useFiles() {
  const hasFiles = one("#files").files.length > 0;
  one("#no-files").hidden = !hasFiles;
  one("#triples").classList.toggle("unused", hasFiles);
  // What was set for the last input would refuse this one.
  for (const field of all("#about, #options input, #options select")) {
    if (isChoice(field)) field.checked = false;
    else field.value = "";
  }
  generate();
}

function closeMender() {
  one(".mender")?.remove();
}

function openMender(button) {
  closeMender();
  button.closest("li").append(one("#mender").content.cloneNode(true));
  const { predicate, value, old_wording: old, new_wording: field } = button.form.elements;
  predicate.value = button.dataset.predicate;
  value.value = button.dataset.value;
  old.value = field.value = button.dataset.wording || "{subject} … {object}";
  field.focus();
}

function download() {
  const file = new Blob([one("#wordings").value], { type: "application/toml" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "wordings.toml" }).click();
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-predicate]")) openMender(target);
  else if (target.matches("[data-cancel]")) closeMender();
  else if (target.matches("#download")) download();
  else if (target.matches("#no-files")) {
    one("#files").value = "";
    useFiles();
  }
});

document.addEventListener("change", ({ target }) => target.matches("#files") && useFiles());

document.addEventListener("input", ({ target }) => {
  const isListed = target.matches("#about") && [...target.list.options].some((option) => option.value === target.value);
  if (isListed) generate();
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".mender input")) return;
  if (event.key === "Escape") closeMender();
  if (event.key === "Enter") {
    event.preventDefault(); // It would press Generate, which goes back to the first page of texts.
    one(".mender .primary").click();
  }
});
