// No link, Back or reload loses a case that has not been saved. The worklist guards its own.
import { isEntry, workspace } from "./shared.js";

let unsaved = false;
export const hasWork = () => unsaved && Boolean(workspace()?.matches(":not(#editor *)"));

document.addEventListener("input", ({ target }) => (unsaved ||= isEntry(target)));
document.addEventListener("case:saved", () => (unsaved = false));
document.addEventListener("form:redrawn", ({ detail: action }) => {
  if (action && action !== "fold") unsaved = !["new", "open", "example"].includes(action);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest(".masthead a:not([target])");
  if (!link || !hasWork()) return;
  event.preventDefault();
  open(link.href, "_blank", "noopener");
});

addEventListener("beforeunload", (event) => hasWork() && event.preventDefault());

// Back must not bring the last person's case out of the browser's memory.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.body.replaceChildren();
  location.replace(location.pathname);
});
