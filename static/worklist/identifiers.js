// A small form for the identifiers on one case's rows, which the calculator has no place for.
import { cellText, list } from "./list.js";

const body = document.querySelector("#identifiers tbody");
const LABELS = { participant_id: "Participant ID", nodule_id: "Nodule ID" };

export function showIdentifiers(entry) {
  const idColumns = Object.keys(LABELS).map((name) => list.columns[name]);
  body.replaceChildren();
  entry.rows.forEach((cells, index) => {
    const row = body.insertRow();
    row.insertCell().textContent = entry.numbers[index];
    for (const [name, label] of Object.entries(LABELS)) {
      const value = cellText(cells[list.columns[name]]);
      const input = Object.assign(document.createElement("input"), { type: "text", name, defaultValue: value, spellcheck: false });
      input.ariaLabel = `${label}, row ${entry.numbers[index]}`;
      row.insertCell().append(input);
    }
    row.insertCell().textContent = cells.filter((_, column) => !idColumns.includes(column)).map(cellText).filter(Boolean).slice(0, 8).join(" · ");
  });
}

// Each change: which of the case's rows, which column, and its new text.
export function changedIdentifiers() {
  const changed = [...body.querySelectorAll("input")].filter((input) => input.value !== input.defaultValue);
  return changed.map((input) => [input.closest("tr").sectionRowIndex, input.name, input.value.trim()]);
}
