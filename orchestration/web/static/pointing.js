// Pointing at a phrase, a triple or an arrow lights the other two. So does an entity, wherever it is.
"use strict";

const factsOf = (element) => element?.dataset.facts.split(" ") ?? [];

function point({ target }) {
  const result = target.closest?.(".result");
  const facts = factsOf(target.closest?.("[data-facts]"));
  const term = facts.length ? null : target.closest?.("[data-term]")?.dataset.term;
  for (const shown of all("[data-term]")) shown.classList.toggle("lit", shown.dataset.term === term);
  for (const shown of all(".stating")) shown.classList.remove("stating");
  for (const shown of result ? all("[data-facts]", result) : []) {
    shown.classList.toggle("stating", factsOf(shown).some((fact) => facts.includes(fact)));
  }
  for (const caption of all(".caption")) {
    const origins = all(".stating .origin", caption.closest(".result")).map((origin) => origin.textContent);
    caption.textContent = [...new Set(origins)].join(" · ") || caption.dataset.idle;
  }
}

document.addEventListener("pointerover", point);
document.addEventListener("focusin", point);
