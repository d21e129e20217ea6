// The fields that take triples: their size limits, and the line that an error names.
"use strict";

// Just enough is sent for the server to say where the limit is passed. The field keeps it all.
document.addEventListener("formdata", ({ target: form, formData }) => {
  for (const field of all("[data-most]:enabled", form)) {
    let room = Number(field.dataset.most) + 1;
    formData.delete(field.name);
    if (!field.files) formData.append(field.name, field.value.slice(0, room));
    for (const file of field.files ?? []) {
      formData.append(field.name, file.slice(0, room), file.name);
      room = Math.max(room - file.size, 0);
    }
  }
});

function selectLine(field, number) {
  const lines = field.value.split("\n", number);
  const end = lines.join("\n").length;
  field.focus();
  field.setSelectionRange(end - lines.at(-1).length, end);
  field.scrollTop = (number - 3) * parseFloat(getComputedStyle(field).lineHeight);
  field.ariaInvalid = "true";
}

document.addEventListener("shown", ({ detail }) => {
  if (!detail.replaced) return;
  for (const field of all("[aria-invalid]")) field.ariaInvalid = null;
  const fault = one("#result .problem");
  fault?.scrollIntoView({ block: "nearest" });
  if (fault?.dataset.line) selectLine(document.getElementById(fault.dataset.field), Number(fault.dataset.line));
});
