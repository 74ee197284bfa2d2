// Keeps the result in step with the form. Everything clinical happens on the server.
import { clearNotes, forgetTidied, showNotes } from "./notes.js";
import { all, announce, byId, complain, edited, focusField, isEntry, onPress, workspace } from "./shared.js";

const isLive = (ctx) => ctx.sourceElement.id === "fields";
const isOurs = (ctx) => Boolean(ctx?.sourceElement?.closest("#workspace"));
const ask = (why) => byId("fields").dispatchEvent(new Event(why));
let edits = 0;
let seekingNeeded = false;

function fail(ctx) {
  if (ctx.sourceElement.type === "file") ctx.sourceElement.value = ""; // so that it can be chosen again
  if (isLive(ctx) || workspace().dataset.state) {
    byId("result").replaceChildren();
    clearNotes();
    workspace().dataset.state = "offline";
  }
  if (ctx.response?.status === 413) complain("That is too large to read. The form is unchanged.");
  else if (!isLive(ctx)) complain("The server did not answer. The form is unchanged.");
}

// The clinic hands over to the calculator in place, so that Back has no page with the history in it.
function arriveAt(url) {
  history.replaceState(null, "", url);
  for (const link of all(".masthead nav a", document)) link.ariaCurrent = link.getAttribute("href") === url ? "page" : null;
  scrollTo(0, 0);
}

document.addEventListener("input", ({ target }) => {
  if (!isEntry(target)) return;
  edits += 1;
  seekingNeeded = false;
  forgetTidied();
  workspace().dataset.state = "stale";
  complain("");
  byId("undo-offer")?.remove(); // it would now undo this edit too
  ask("edited");
});

function calculate() {
  if (document.activeElement.closest("#plan")) return setTimeout(() => byId("agree_plan").click());
  if (byId("proposal")) return setTimeout(() => byId("accept_proposal").click());
  edited();
  seekingNeeded = true;
}
onPress("calculate", calculate);
onPress("retry", calculate);
onPress("cancel_proposal", () => byId("proposal").close());

onPress("change_plan", () => {
  byId("plan").disabled = false;
  edited();
  focusField("proposed_step");
});

// A printout is the browser's own job.
document.addEventListener("submit", (event) => event.submitter?.formTarget && event.stopPropagation(), true);

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (!isOurs(ctx)) return;
  if (workspace().inert) return event.preventDefault();
  ctx.edits = edits;
  ctx.open = all("#result details[open]").map((section) => section.id);
  ctx.request.body.set("open", ctx.open.join(" "));
  if (isLive(ctx)) return;
  // The form is about to be replaced, so anything typed meanwhile would be lost.
  ctx.redraws = workspace().inert = true;
  ctx.from = workspace().dataset.url;
  ctx.action = ctx.sourceElement.type === "file" ? "open" : ctx.request.submitter?.value;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.edits === undefined) return;
  if (ctx.edits !== edits) return event.preventDefault(); // a reply to what the form no longer says
  // A proxy's sign-in or error page is not a result, whatever its status.
  if (!ctx.text.includes('id="notes"')) {
    event.preventDefault();
    fail(ctx);
  }
});

document.addEventListener("htmx:error", (event) => isOurs(event.detail.ctx) && fail(event.detail.ctx));

document.addEventListener("htmx:finally:request", (event) => {
  const { ctx } = event.detail;
  if (!workspace()) return;
  if (ctx.redraws) workspace().inert = false;
  if (ctx.status !== "swapped" || ctx.edits !== edits) return;
  if (ctx.redraws) {
    forgetTidied();
    for (const id of ctx.open) byId(id)?.setAttribute("open", "");
    byId("proposal")?.showModal();
    byId("proposal")?.addEventListener("close", ({ target }) => target.remove());
    focusField(workspace().dataset.focus);
    if (workspace().dataset.url !== ctx.from) arriveAt(workspace().dataset.url);
    announce("form:redrawn", ctx.response.status === 200 && !byId("proposal") && ctx.action);
  } else {
    delete workspace().dataset.state;
    showNotes();
    if (seekingNeeded) all("#problems a, .asked a")[0]?.click(); // Enter goes to whatever is missing
    seekingNeeded = false;
  }
  announce("result:fresh");
});

// The server leaves out the contents of a closed fold. Nothing has changed, so the result is not stale meanwhile.
const fillOpenFolds = () => all("details[open] > .unfilled").length && ask("fill");
document.addEventListener("toggle", fillOpenFolds, true);
document.addEventListener("result:fresh", fillOpenFolds);

document.addEventListener("click", (event) => {
  const link = event.target.closest("#result a[href^='#']");
  if (event.target.closest("#form-message")) complain("");
  if (!link) return;
  event.preventDefault();
  if (link.hash.startsWith("#plan_")) byId("change_plan")?.click();
  else focusField(link.hash.slice(1));
});

// The second click of a double click would land on whatever the first one had moved there.
for (const type of ["mousedown", "click"]) {
  const listener = (event) => {
    if (event.detail < 2 || !event.target.closest("#workspace :is(button, label, summary)")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener(type, listener, true);
}
