// Puts what the server worked out among the fields, and takes it away again.
import { all, byId, workspace } from "./shared.js";

let tidied = {};

export function showNotes() {
  const sent = byId("notes");
  const slots = new Map(all("[data-slot]", sent).map((slot) => [slot.dataset.slot, slot.innerHTML]));
  for (const slot of all(".slot")) {
    const html = slots.get(slot.id) ?? "";
    if (slot.innerHTML !== html) slot.innerHTML = html;
  }
  const notes = new Map(all("[data-for]", sent).map((note) => [(note.id = `note-${note.dataset.for}`), note]));
  for (const note of all(".field > .note")) {
    if (notes.get(note.id)?.isEqualNode(note)) notes.delete(note.id);
    else removeNote(note);
  }
  for (const note of notes.values()) {
    const field = byId(note.dataset.for);
    field?.closest(".field")?.append(note);
    field?.setAttribute("aria-describedby", `${note.id} hint-${field.id}`);
    field?.setAttribute("aria-invalid", note.matches(".error"));
  }
  for (const own of all("[data-asked-by]")) own.hidden = own.dataset.askedBy !== sent.dataset.chosen;
  tidied = JSON.parse(sent.dataset.tidied ?? "{}");
  sent.replaceChildren();
  Object.keys(tidied).filter((name) => name !== document.activeElement.id).forEach(tidy);
}

export function clearNotes() {
  all(".field > .note").forEach(removeNote);
  for (const slot of all(".slot")) slot.replaceChildren();
}

export function forgetTidied() {
  tidied = {};
}

function removeNote(note) {
  byId(note.id.replace("note-", ""))?.removeAttribute("aria-invalid");
  note.remove();
}

// A field that has been left says what it was read as: "today" becomes a date, and "7 x 6" two axes.
function tidy(name) {
  const texts = Object.entries(tidied[name] ?? {}).filter(([id]) => byId(id));
  delete tidied[name];
  for (const [id, text] of texts) byId(id).value = text;
  if (texts.length > 1) byId("fields").dispatchEvent(new Event("fill")); // for the row to show the second
}

document.addEventListener("focusout", ({ target }) => workspace() && tidy(target.id));
