export const byId = (id) => document.getElementById(id);
export const workspace = () => byId("workspace");
export const all = (selector, within = workspace()) => [...(within?.querySelectorAll(selector) ?? [])];
export const isEntry = (element) => Boolean(element.closest?.("#fields, #plan")) && !element.closest(".paste");
export const edited = (element = byId("fields")) => element.dispatchEvent(new Event("input", { bubbles: true }));
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export function complain(message) {
  byId("form-message").textContent = message;
}

export function focusField(id) {
  announce("field:wanted", id); // whatever hides it shows it
  const field = byId(id);
  field?.closest("details")?.setAttribute("open", "");
  (field?.querySelector("input:checked") ?? field?.querySelector("input") ?? field)?.focus();
}

// With scripts, some of the form's buttons do their work in the page.
export function onPress(id, work) {
  const listener = (event) => {
    if (event.submitter?.id !== id) return;
    event.preventDefault();
    event.stopPropagation();
    work(event.submitter);
  };
  document.addEventListener("submit", listener, true);
}

export function onAlt(code, work) {
  document.addEventListener("keydown", (event) => {
    if (!event.altKey || event.ctrlKey || event.metaKey || event.code !== code || !workspace()) return;
    event.preventDefault();
    if (!event.repeat && !workspace().inert) work();
  });
}
