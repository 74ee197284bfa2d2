// Presents one case at a time.
import { rowsOf } from "./list.js";
import { postForHtml } from "../requests.js";

const byId = (id) => document.getElementById(id);
// The order is fixed at the start, so that a correction does not move a case.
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
  const html = await postForHtml("worklist/case", rowsOf([entry]));
  if (request === latestRequest) byId("case").innerHTML = html;
}
