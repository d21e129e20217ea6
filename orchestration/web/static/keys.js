// Shortcuts. It runs before the page is drawn, and holds keys back until their page is there.
"use strict";

let typedAhead = [];

// A digit scores the focused criterion, or else the first without a score, or else the first.
function score(digit) {
  const scales = all(".scale");
  const focused = document.activeElement;
  const open = scales.find((scale) => !one(":checked", scale));
  // After the last score the focus is on Save, where a stray digit must not change the first.
  const scale = focused.closest(".scale") ?? open ?? (focused.matches("button") ? null : scales[0]);
  const radio = scale && all("input", scale).find((input) => input.value === digit);
  if (!radio) return false;
  radio.click();
  const next = scales[scales.indexOf(scale) + 1];
  (next ? (one(":checked", next) ?? one("input", next)) : one("button", radio.form)).focus();
  return true;
}

function press(key) {
  const control = all("[aria-keyshortcuts]").find((c) => c.getAttribute("aria-keyshortcuts") === key.toUpperCase());
  control?.click();
  return Boolean(control);
}

const obey = (key) => score(key) || press(key);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    if (!event.target.matches("button")) event.target.form?.requestSubmit();
    return;
  }
  const isTyping = event.target.matches("textarea, select, input:not([type=radio]), dialog *");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (loading) {
    if (/^\w$/.test(event.key)) typedAhead.push(event.key);
  } else if (obey(event.key)) {
    event.preventDefault();
  }
});

document.addEventListener("shown", ({ detail }) => {
  // They were meant for a page with nothing wrong on it.
  if (!detail.ok || one("main [role=alert]")) typedAhead = [];
  while (typedAhead.length && !loading) obey(typedAhead.shift());
});
