// One case at a time, and the MDT's own decision on it.
import { recordDecision, rowsOf } from "./list.js";
import { postForHtml } from "../requests.js";

const byId = (id) => document.getElementById(id);
const form = byId("decision");
// The order is fixed when the meeting starts, so that a correction does not move a case.
let agenda = [];
let place = 0;
let latestRequest = 0;

export const currentCase = () => agenda[place];

export function setAgenda(entries, first) {
  agenda = [...entries];
  place = Math.max(0, agenda.indexOf(first));
}

export function replaceOnAgenda(old, corrected) {
  agenda = agenda.map((entry) => (entry === old ? corrected : entry));
}

export async function showCase(step = 0) {
  place = Math.max(0, Math.min(place + step, agenda.length - 1));
  const entry = currentCase();
  const request = ++latestRequest;
  byId("case").replaceChildren(); // never one person's result under another's name
  byId("place").textContent = `Case ${place + 1} of ${agenda.length}`;
  document.querySelector("#meeting h1 .identifier").textContent = `· ${entry.name}`;
  showDecision(entry);
  const html = await postForHtml("worklist/case", rowsOf([entry]));
  if (request === latestRequest) byId("case").innerHTML = html;
}

function showDecision(entry) {
  const other = byId("other-decision");
  const listed = [...form.mdt_decision].some((radio) => radio.parentNode !== other && radio.value === entry.mdt_decision);
  other.hidden = listed;
  other.firstChild.value = other.lastChild.textContent = listed ? "other" : entry.mdt_decision;
  for (const radio of form.mdt_decision) radio.checked = radio.value === entry.mdt_decision;
  form.mdt_notes.value = entry.mdt_notes;
  byId("decided-on").textContent = entry.mdt_date && `on ${entry.mdt_date}`;
}

form.addEventListener("input", (event) => {
  const entry = currentCase();
  const today = new Date().toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });
  const { name, value } = event.target;
  recordDecision(entry, name === "mdt_decision" ? { mdt_decision: value, mdt_date: value && today } : { mdt_notes: value });
  byId("decided-on").textContent = entry.mdt_date && `on ${entry.mdt_date}`;
});

// After a click the arrow keys must turn the page, and not change the decision just made.
form.addEventListener("click", (event) => {
  if (event.target.type === "radio" && event.detail) document.querySelector("#meeting h1").focus({ preventScroll: true });
});
