// Picking a choice by its letter, and clearing one.
import { all, byId, edited, onAlt, onPress } from "./shared.js";

const isChoice = (element) => element.matches?.(".segments [type='radio']");
let wasChosen = null;
let typed = {};

// A word typed in full must not pick by its later letters, or "female" would end on Male.
function pickByLetter(radio, letter) {
  const choices = all("input", radio.closest(".segments"));
  const startsWith = (text) => (choice) => choice.parentNode.textContent.toLowerCase().startsWith(text);
  const start = choices.findIndex((choice) => choice.checked) + 1;
  const continued = typed.group === radio.name && performance.now() - typed.at < 1000 && choices.find(startsWith(typed.text + letter));
  const choice = continued || [...choices.slice(start), ...choices.slice(0, start)].find(startsWith(letter));
  typed = { group: radio.name, text: continued ? typed.text + letter : letter, at: performance.now() };
  choice?.focus();
  choice?.click();
}

function clear(radio) {
  const group = radio.closest(".segments");
  for (const choice of all("input", group)) choice.checked = false;
  edited(radio);
}

document.addEventListener("keydown", (event) => {
  if (!isChoice(event.target) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (["Delete", "Backspace"].includes(event.key)) clear(event.target);
  else if (/^[\w-]$/.test(event.key)) pickByLetter(event.target, event.key.toLowerCase());
  else return;
  event.preventDefault();
});

document.addEventListener("pointerdown", ({ target }) => (wasChosen = isChoice(target) && target.checked && target));
document.addEventListener("click", ({ target, detail }) => detail && target === wasChosen && clear(target));

const showConditions = () => byId("conditions")?.setAttribute("open", "");
document.addEventListener("focusin", ({ target }) => target.closest(".history > .row:not(.conditions)") && showConditions());

// An answer already given is never overwritten.
onPress("none_of_these", () => {
  showConditions();
  for (const group of all("[data-none-of-these] .segments")) {
    if (!group.querySelector(":checked")?.value) group.querySelector("[value='no'], [value='none']").checked = true;
  }
  edited();
});
onAlt("KeyN", () => byId("none_of_these").click());
