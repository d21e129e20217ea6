// Pointing at an entity lights it wherever it is shown.
"use strict";

document.addEventListener("pointerover", (event) => {
  const term = event.target.closest("[data-term]")?.dataset.term;
  for (const shown of all("[data-term]")) shown.classList.toggle("lit", shown.dataset.term === term);
});
