// Sends forms without leaving the page, so that a failure or a sign-in loses nothing that was typed.
// Every page also works without scripts.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const one = (selector, within = document) => within.querySelector(selector);
const here = () => location.pathname + location.search;

let loading = true;
let shownAddress = here();
let latestVisit = 0;

function announce(detail) {
  loading = false;
  document.dispatchEvent(new CustomEvent("shown", { detail }));
}

// Beside the control that was used, where it will be seen.
function complain(message, near) {
  one("#complaint")?.remove();
  const note = Object.assign(document.createElement("p"), { id: "complaint", className: "problem", role: "alert" });
  note.textContent = message;
  (near?.closest(".actions, form") ?? one("main").firstElementChild).after(note);
  note.scrollIntoView({ block: "nearest" });
}

// True once the token has been accepted, and false if the dialog is closed.
function signIn() {
  const dialog = one("#sign-in");
  const form = one("form", dialog);
  const problem = one(".problem", dialog);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const sending = fetch("/login", { method: "POST", body: new FormData(form), redirect: "manual" });
    const answer = await sending.catch(() => null);
    if (answer?.type === "opaqueredirect") return dialog.close("signed in");
    problem.textContent = answer ? "That is not this server’s token." : "The server did not answer.";
    problem.hidden = false;
  };
  form.reset();
  problem.hidden = true;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(Boolean(dialog.returnValue))));
}

async function ask(address, request) {
  const answer = await fetch(address, request);
  return answer.status === 401 && one("#sign-in") && (await signIn()) ? ask(address, request) : answer;
}

async function fetchPage(address, request) {
  let answer, page;
  try {
    answer = await ask(address, request);
    page = new DOMParser().parseFromString(await answer.text(), "text/html");
  } catch {
    return { failure: "The server did not answer. Your work is still on this page: try again." };
  }
  if (one("#main", page) && !one("[data-refusal]", page)) return { answer, page };
  const cause = answer.status === 401 ? "Sign in to go on." : one("[data-refusal] .problem", page)?.textContent;
  return { failure: cause ?? `The server answered ${answer.status}. Your work is still on this page: try again.` };
}

// A form with `data-parts` stays as it is, chosen files included, and only its results are replaced.
function replace(page, control) {
  const focused = document.activeElement.id;
  one("#complaint")?.remove();
  const inParts = control?.form?.matches("[data-parts]") && !control.matches("[data-whole]");
  for (const part of all(inParts ? "[data-part]" : "#main", page)) document.getElementById(part.id)?.replaceWith(part);
  document.title = page.title;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function arrive(address, isNew) {
  const { pathname, search } = new URL(one("[data-address]")?.dataset.address ?? address, location);
  shownAddress = pathname + search;
  if (shownAddress === here()) return;
  history[isNew ? "pushState" : "replaceState"](null, "", shownAddress);
  if (isNew) scrollTo(0, 0);
}

async function visit(address, { request, control, isNew = true } = {}) {
  const number = ++latestVisit;
  const form = control?.closest("form");
  loading = true;
  form?.setAttribute("aria-busy", "true");
  const { answer, page, failure } = await fetchPage(address, request);
  if (number !== latestVisit) return;
  all("form[aria-busy]").forEach((busy) => busy.removeAttribute("aria-busy"));
  if (failure) {
    complain(failure, control);
  } else {
    replace(page, control);
    arrive(answer.redirected || !request ? answer.url : here(), isNew);
  }
  announce({ form, ok: Boolean(answer?.ok), replaced: !failure });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const control = event.submitter ?? one("button", form);
  if (event.defaultPrevented || !form.matches("main form[method=post]") || form.matches("[data-plain]")) return;
  event.preventDefault();
  // A second press would repeat a write.
  if (loading && !form.matches("[data-parts]")) return;
  const request = { method: "POST", body: new FormData(form, event.submitter) };
  visit(control.getAttribute("formaction") ?? form.getAttribute("action"), { request, control });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-visit]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!loading) visit(link.href, { control: link });
});

// Going back shows what stands now, not what stood then.
addEventListener("popstate", () => here() !== shownAddress && visit(here(), { isNew: false }));
addEventListener("pageshow", (event) => event.persisted && one("[data-address]") && visit(here(), { isNew: false }));

addEventListener("DOMContentLoaded", () => {
  arrive(here(), false);
  announce({ ok: true, replaced: true, first: true });
});
