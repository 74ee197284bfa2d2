// Moves between the worklist's views, and guards unsaved work.
import { changedIdentifiers, showIdentifiers } from "./identifiers.js";
import { importNow, previewImport } from "./importing.js";
import { list, mergeIntoList, replaceList, rowsOf, wholeList, withChanges } from "./list.js";
import { currentCase, replaceOnAgenda, setAgenda, showCase } from "./meeting.js";
import { read, review } from "../reading.js";
import { post, postForHtml, postForJson, saveAs } from "../requests.js";
import { drawList, foundCases, toFirstPages } from "./tables.js";

const byId = (id) => document.getElementById(id);
const limits = document.querySelector(".worklist").dataset;
const VIEWS = ["start", "reading", "list", "identifiers", "editor", "meeting", "importing"].filter(byId);
let source = null; // the file that the list came from, and the answers about it
let editing = null;
let identifying = null;
let busy = false;

function show(view) {
  if (view === "list") drawList();
  if (view !== "editor") {
    editing = null;
    byId("calculator").replaceChildren();
  }
  for (const name of VIEWS) byId(name).hidden = name !== view;
  byId(view).querySelector("[tabindex='-1']")?.focus();
  scrollTo(0, 0);
}

function on(target, type, handler) {
  target.addEventListener(type, async (event) => {
    try {
      await handler(event);
    } catch (error) {
      byId("message").textContent = error.message;
    }
  });
}

// Steps that change or export the list run one at a time.
const step = (handler) => async (event) => {
  if (busy) return;
  byId("message").textContent = "";
  busy = true;
  try {
    await handler(event);
  } finally {
    busy = false;
  }
};

const onClick = (id, handler) => on(byId(id), "click", step(handler));
const formText = () => new URLSearchParams(new FormData(byId("workspace"))).toString();
const hasUnsavedWork = () => Boolean(list.unsaved) || Boolean(editing && editing.text !== formText());
const mayDiscard = () => !hasUnsavedWork() || confirm("This list has changes that you have not downloaded. Lose them?");

async function load(files) {
  if (files.length > limits.mostFiles) throw new Error(limits.tooManyFiles);
  if (files.reduce((size, file) => size + file.size, 0) > limits.mostBytes) {
    throw new Error("The upload is over 20 MB. Split it, or use nodule-desk score.");
  }
  const savedCases = files.every((file) => /\.json$/i.test(file.name));
  if (files.length && savedCases && list.cases.length) return addCases(files);
  if (!files.length || !mayDiscard()) return;
  const job = {
    files,
    path: "worklist/read",
    working: "Scoring…",
    asking: () => show("reading"),
    cancelled: () => show(list.cases.length ? "list" : "start"),
    done(text, answers) {
      source = savedCases ? null : { job, answers };
      replaceList(JSON.parse(text));
      showAfresh();
    },
  };
  await read(job);
}

async function addCases(files) {
  const body = new FormData();
  for (const file of files) body.append("file", file);
  const sent = rowsOf(list.cases);
  body.append("onto", JSON.stringify({ ...sent, rows: [], numbers: sent.numbers.slice(-1) }));
  const scored = await postForJson("worklist/read", body, "Scoring…");
  const key = (entry) => entry.identity.replace(/^0+(?=\d+$)/, "");
  const listed = new Set(list.cases.map(key));
  const repeated = scored.cases.find((entry) => listed.has(key(entry)));
  if (repeated) throw new Error(`${repeated.name} is already in the list, so nothing was added.`);
  mergeIntoList(scored);
  showAfresh();
}

function showAfresh() {
  byId("pasted").value = byId("find").value = "";
  byId("review").hidden = !source;
  toFirstPages();
  show("list");
}

function identify(entry) {
  identifying = entry;
  showIdentifiers(entry);
  show("identifiers");
}

async function edit(entry, from) {
  if (entry.nameless) return identify(entry);
  // A case with something to correct comes back as a refusal, which is still the form.
  const html = await postForHtml("worklist/open", { ...rowsOf([entry]), name: entry.id }).catch((error) => error.page || Promise.reject(error));
  byId("calculator").replaceChildren(new DOMParser().parseFromString(html, "text/html").getElementById("workspace"));
  htmx.process(byId("calculator"));
  editing = { entry, from, text: formText() };
  document.querySelector("#editor .identifier").textContent = entry.name;
  show("editor");
}

async function leaveEditor() {
  const { from } = editing;
  show(from);
  if (from === "meeting") await showCase();
}

function meet(first) {
  if (!foundCases().length) return;
  setAgenda(foundCases(), first);
  show("meeting");
  return showCase();
}

for (const input of [byId("files"), byId("more-files")]) {
  on(input, "change", step(() => load([...input.files]).finally(() => (input.value = ""))));
}
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => event.dataTransfer.files.length && event.preventDefault());
on(window, "drop", step((event) => load([...event.dataTransfer.files])));
onClick("score-pasted", () => load([new File([byId("pasted").value], "pasted.txt")]));
onClick("close-list", () => {
  if (!mayDiscard()) return;
  list.unsaved = false;
  location.replace("worklist");
});

on(byId("find"), "input", () => {
  toFirstPages();
  drawList();
});
for (const back of document.querySelectorAll(".to-list")) on(back, "click", step(() => show("list")));
const hiders = document.querySelectorAll(".hide-identifiers");
for (const hider of hiders) on(hider, "change", () => hiders.forEach((other) => (other.checked = hider.checked)));

for (const kind of ["xlsx", "csv"]) {
  onClick(`download-${kind}`, async () => {
    const file = await post(`worklist/download/${kind}`, wholeList(), "Writing the file…");
    saveAs(file, `worklist-${new Date().toLocaleDateString("sv")}.${kind}`);
    list.unsaved &&= "downloading"; // a page cannot tell whether the download was cancelled
    drawList();
  });
}
onClick("confirm-saved", () => {
  list.unsaved = false;
  drawList();
});
onClick("review", () => mayDiscard() && review(source.job, source.answers));

on(document, "case:identify", step((event) => identify(event.detail)));
on(byId("identifiers"), "submit", (event) => event.preventDefault());
on(byId("identifiers"), "submit", step(async () => {
  const changes = changedIdentifiers();
  if (changes.length) {
    replaceList(await postForJson("worklist/again", withChanges(identifying, changes), "Scoring…"));
    list.unsaved = true;
  }
  show("list");
}));

on(document, "case:edit", step((event) => edit(event.detail, "list")));
onClick("explore", () => edit(currentCase(), "meeting"));
on(byId("calculator"), "input", () => (byId("message").textContent = ""));
onClick("drop-changes", leaveEditor);
onClick("keep-changes", async () => {
  const { entry } = editing;
  const form = Object.fromEntries(new FormData(byId("workspace")));
  const scored = await postForJson("worklist/correct", { ...rowsOf([entry]), name: entry.id, form });
  mergeIntoList(scored, entry);
  replaceOnAgenda(entry, scored.cases[0]);
  await leaveEditor();
});

on(document, "case:show", step((event) => meet(event.detail)));
onClick("start-meeting", () => meet());
const turn = (by) => {
  byId("message").textContent = "";
  return busy || showCase(by);
};
on(byId("previous"), "click", () => turn(-1));
on(byId("next"), "click", () => turn(1));
on(document, "keydown", (event) => {
  const by = { PageUp: -1, PageDown: 1, ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || byId("meeting").hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  return turn(by);
});

if (byId("importing")) {
  onClick("preview-import", () => previewImport().then(() => show("importing")));
  onClick("import-now", () => importNow().finally(() => show("importing")));
}

addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
