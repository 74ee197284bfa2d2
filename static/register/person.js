// A person's page: saving the calculator into the record, and not letting the rest of the page run ahead of it.
import { hasWork } from "../workspace/leaving.js";
import { announce, byId, focusField, isEntry, workspace } from "../workspace/shared.js";
import { complain, typedFields } from "./forms.js";

const SAVE_FIRST = { message: "Save the changes in the calculator first." };
const PLAN_ACTIONS = ["accept_plan", "agree_plan", "withdraw_plan"];

function markUnsaved() {
  byId("view").toggleAttribute("data-unsaved", true);
  byId("saved").textContent = "Not saved";
}

document.addEventListener("input", ({ target }) => (isEntry(target) || target.closest("#saving")) && markUnsaved());
document.addEventListener("form:redrawn", ({ detail: action }) => {
  if (action && action !== "fold") markUnsaved();
  if (PLAN_ACTIONS.includes(action)) byId("save-record")?.click();
});

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!ctx.sourceElement.closest("#saving, #record")) return;
  if (workspace().inert) return event.preventDefault();
  if (ctx.sourceElement.id !== "saving" && hasWork()) {
    event.preventDefault();
    return complain(ctx.sourceElement, SAVE_FIRST);
  }
  // The calculator is about to be replaced, so anything typed meanwhile would be lost.
  ctx.holds = workspace().inert = true;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.holds) return;
  workspace().inert = false;
  if (ctx.status === "swapped" && typedFields().length) byId("saved").append(" (what you typed beside the calculator needs its own button)");
  if (!byId("view").hasAttribute("data-unsaved")) return announce("case:saved");
  if (workspace().dataset.state) byId("fields").dispatchEvent(new Event("edited"));
  if (ctx.refusal && ctx.sourceElement.id === "saving") focusField(ctx.refusal.path);
});

document.addEventListener("click", (event) => {
  if (event.target.id !== "own-letters" || !hasWork() || !byId("save-record")) return;
  event.preventDefault();
  complain(event.target, SAVE_FIRST);
});
