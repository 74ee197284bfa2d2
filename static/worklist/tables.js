// Draws the list a page at a time. Users' text only ever goes in as text.
import { cellText, list } from "./list.js";

const byId = (id) => document.getElementById(id);
const PAGE_SIZES = { refused: 10, cases: 50 };
const pages = { refused: 0, cases: 0 };

export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children.filter(Boolean));
  return element;
}

function button(label, kind, entry) {
  const open = () => document.dispatchEvent(new CustomEvent(`case:${kind}`, { detail: entry }));
  const element = make("button", "quiet", label, make("span", "unseen identifier", ` ${entry.name}`));
  return Object.assign(element, { onclick: open });
}

function refusedRow([number, cause, entry]) {
  const cells = [String(number), make("span", "identifier", entry.name), cause, make("span", "", !entry.nameless && button("Correct", "edit", entry), button("Identifiers", "identify", entry))];
  return make("tr", "", ...cells.map((cell) => make("td", "", cell)));
}

const marksOf = (entry) => [...(entry.marks ?? []), ...(entry.refusals.length ? ["Has a refused row"] : [])];

function caseRow(entry) {
  const marks = marksOf(entry).map((mark) => make("span", /^Overdue|refused|New CT/.test(mark) ? "badge" : "badge mild", mark));
  return make(
    "tr",
    `action-${entry.action}`,
    Object.assign(make("th", "", make("span", "identifier", entry.name)), { scope: "row" }),
    make("td", "", make("strong", "", entry.headline), ...marks, entry.ask && make("span", "hint", entry.ask)),
    make("td", "", String(entry.category ?? "None")),
    make("td", "", entry.nodule),
    make("td", "", entry.mdt_decision, entry.mdt_date && make("span", "hint", entry.mdt_date)),
    make("td", "", button("Show", "show", entry), button("Edit", "edit", entry), button("Identifiers", "identify", entry)),
  );
}

function drawTable(name, items, drawRow) {
  const card = byId(name);
  const size = PAGE_SIZES[name];
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const start = (pages[name] = Math.max(0, Math.min(pages[name], last))) * size;
  const shown = items.slice(start, start + size);
  card.hidden = !items.length;
  card.querySelector("tbody").replaceChildren(...shown.map(drawRow));
  card.querySelector(".pager").hidden = !last;
  card.querySelector(".pager span").textContent = `${count(start + 1)} to ${count(start + shown.length)} of ${count(items.length)}`;
  for (const [selector, step] of [[".earlier", -1], [".later", 1]]) {
    card.querySelector(selector).onclick = () => {
      pages[name] += step;
      drawList();
      card.scrollIntoView({ block: "nearest" });
    };
  }
}

const count = (number) => number.toLocaleString("en-GB");
export const counted = (number, noun, nouns = `${noun}s`) => `${count(number)} ${number === 1 ? noun : nouns}`;

export function foundCases() {
  const words = searchable(byId("find").value);
  return words ? list.cases.filter((entry) => searchable(textOf(entry)).includes(words)) : list.cases;
}

// Spaces do not count, so that an NHS number is found however it is written, and mm3 finds mm³.
const searchable = (text) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'").replace(/[^\S\n]/g, "");

// Everything that the list shows of a case, and its own cells.
function textOf(entry) {
  const shown = [entry.name, entry.headline, entry.ask, ...marksOf(entry), entry.action && `Category ${entry.category ?? "None"}`, entry.nodule];
  return [...shown, ...entry.refusals.flat(), ...entry.rows.flat().map(cellText)].join("\n");
}

export const toFirstPages = () => Object.assign(pages, { refused: 0, cases: 0 });

export function drawList() {
  const total = (size) => list.cases.reduce((sum, entry) => sum + size(entry), 0);
  const found = foundCases();
  const refusals = found.flatMap((entry) => entry.refusals.map((refusal) => [...refusal, entry]));
  drawTable("refused", refusals.sort(([one], [other]) => one - other), refusedRow);
  drawTable("cases", found.filter((entry) => entry.action), caseRow);
  byId("counts").textContent = [
    counted(list.cases.length, "participant"),
    counted(total((entry) => entry.rows.length), "row"),
    `${count(total((entry) => entry.refusals.length))} refused`,
    ...(found === list.cases ? [] : [`${count(found.length)} found`]),
  ].join(", ");
  byId("remarks").firstChild.replaceChildren(...list.remarks.map((remark) => make("li", "", remark)));
  byId("used").textContent = `Columns used: ${list.used.join(", ")}.`;
  byId("unsaved").hidden = !list.unsaved;
  byId("confirm-saved").hidden = list.unsaved !== "downloading";
}
