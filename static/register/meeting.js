// The meeting by keyboard: a letter picks the step, Enter saves, and Page Down moves on.
import "../workspace/choices.js";

const byId = (id) => document.getElementById(id);
let offeredDue = null;

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#decision")) return;
  byId("saved").textContent = "Not saved";
  byId("saved").className = "doubtful";
  // A date that belonged to another step must not be left beside this one, unless somebody has just typed it.
  const due = target.form.elements.proposed_due;
  if (target.name === "proposed_step" && [offeredDue, due.defaultValue, ""].includes(due.value)) due.value = offeredDue = target.dataset.due ?? "";
});

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  const turn = { PageUp: "previous", PageDown: "next" }[event.key];
  const saves = event.key === "Enter" && event.target.matches("#decision select");
  if (turn || saves) event.preventDefault();
  if (turn) byId(turn)?.click();
  if (saves) byId("decision").requestSubmit();
});
