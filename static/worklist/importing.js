// Sends the list to the register a part at a time: first to see what would happen, and then to save it.
import { list, rowsOf } from "./list.js";
import { postForJson, showProgress } from "../requests.js";
import { counted, make } from "./tables.js";

const byId = (id) => document.getElementById(id);
const AT_ONCE = 500;
const MOST_SHOWN = 200;
const GROUPS = [
  ["To review", "The record keeps what it has. Correct the file or the record, and import again.", (one) => one.conflicts.length],
  ["With a new scan", "", (one) => one.result === "new_scan"],
  ["Otherwise updated", "", (one) => one.result === "updated"],
  ["New", "", (one) => one.result === "new"],
];

async function send(stage, label, results) {
  try {
    for (let start = 0; start < list.cases.length; start += AT_ONCE) {
      showProgress(`${label} ${start.toLocaleString("en-GB")} of ${counted(list.cases.length, "person", "people")}…`, start / list.cases.length);
      results.push(...(await postForJson(`register/import/${stage}`, rowsOf(list.cases.slice(start, start + AT_ONCE)))));
    }
  } finally {
    byId("progress").hidden = true;
  }
}

export async function previewImport() {
  const results = [];
  await send("preview", "Checking", results);
  draw(results, "Before you import", "Nothing is saved yet.", false);
}

export async function importNow() {
  const results = [];
  try {
    await send("save", "Importing", results);
    draw(results, "Imported", "", true);
  } catch (error) {
    if (results.length) draw(results, "Partly imported", "Import again for the rest: nobody is added twice.", false);
    throw error;
  }
}

function draw(results, heading, advice, isDone) {
  const count = (result) => results.filter((one) => one.result === result).length.toLocaleString("en-GB");
  byId("importing").querySelector("h1").textContent = heading;
  byId("import-counts").textContent = `${count("new")} new, ${count("new_scan")} with a new scan, ${count("updated")} updated, ${count("unchanged")} unchanged, ${count("left_out")} left out. ${advice}`;
  byId("import-now").hidden = isDone;
  byId("to-register-list").hidden = !isDone;
  byId("import-groups").replaceChildren(...GROUPS.map(([title, hint, test], place) => group(title, hint, results.filter(test), place === 0)).filter(Boolean));
}

function group(title, hint, people, isReview) {
  const shown = isReview ? people : people.slice(0, MOST_SHOWN); // nobody who is left out may be out of sight
  const more = people.length > shown.length && make("p", "hint", `And ${(people.length - shown.length).toLocaleString("en-GB")} more.`);
  const items = make("ul", "");
  for (const one of shown) items.append(item(one, isReview ? one.conflicts : [...one.changes, ...one.cautions]));
  return people.length && make("section", isReview ? "notice" : "card", make("h2", "", `${title}: ${people.length.toLocaleString("en-GB")}`), hint && make("p", "hint", hint), items, more);
}

function item({ identifier, where, result, person_id: id }, lines) {
  const who = id ? Object.assign(make("a", "", identifier), { href: `person-${id}`, target: "_blank" }) : identifier;
  return make("li", "", make("b", "identifier", who), ` ${where}${result === "left_out" ? ", left out" : ""}`, ...lines.map((line) => make("span", "", line)));
}
