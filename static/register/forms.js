// Every form of the register: its token, its refusals, and keeping what was typed.
import { formToken, post, saveAs } from "../requests.js";
import { messageIn, signInAgain } from "./session.js";

const byId = (id) => document.getElementById(id);
const PATIENCE_MS = 30_000;
const isOurs = (ctx) => Boolean(ctx?.sourceElement) && !ctx.sourceElement.closest("#workspace");
let isLeaving = false;

async function send(address, request) {
  request.headers["Form-Token"] = formToken();
  const reply = await fetch(address, { ...request, signal: AbortSignal.any([request.signal, AbortSignal.timeout(PATIENCE_MS)]) });
  return reply.status === 401 && reply.headers.has("nodule-desk") ? signInAgain().then(() => send(address, request)) : reply;
}

export function complain(source, { path = "", message }) {
  const place = source.closest("form")?.querySelector(".problem") ?? document.querySelector("dialog[open] .problem") ?? byId("message");
  place.textContent = message;
  place.scrollIntoView({ block: "nearest" });
  const fields = [...(source.closest("form")?.elements ?? [])].filter((field) => [path, path.split(".").at(-1)].includes(field.name));
  (fields.find((field) => field.checked) ?? fields[0])?.focus();
}

function clearComplaints() {
  for (const place of document.querySelectorAll(".problem, #message")) place.textContent = "";
}

const hasChanged = (field) =>
  field.options ? field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected))
  : field.matches("[type='radio'], [type='checkbox']") ? field.checked && !field.defaultChecked
  : field.value !== field.defaultValue;

export const typedFields = () =>
  [...document.querySelectorAll("#view form:not(#workspace, .alone) :is(input, select, textarea)")].filter((field) => !field.closest("[data-not-work]") && hasChanged(field));

// The view is drawn afresh after each save. What was typed in its other forms, or was not saved, is put back.
function keepTyping(ctx) {
  const wasSaved = (field) => ctx.response.status === 200 && field.form === ctx.sourceElement;
  const typed = typedFields().filter((field) => !wasSaved(field)).map((field) => [field.form.getAttribute("id"), field.name, field.value]);
  const opened = [...document.querySelectorAll("#view details[open][id]:not(#workspace *)")].map((fold) => fold.id);
  return () => {
    for (const id of opened) byId(id)?.setAttribute("open", "");
    for (const [form, name, value] of typed) if (byId(form)?.elements[name]) byId(form).elements[name].value = value;
    byId("meanwhile")?.scrollIntoView({ block: "nearest" });
  };
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isOurs(ctx)) return;
  clearComplaints();
  Object.assign(ctx, { fetch: send, isRegisters: true });
  ctx.request.timeout = 0; // signing in again takes as long as it takes
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (!ctx.isRegisters) return;
  const { status, headers } = ctx.response;
  const then = ctx.sourceElement.dataset.then;
  if (!headers.has("nodule-desk") || !(status === 204 || headers.get("content-type")?.startsWith("text/html"))) {
    event.preventDefault();
    complain(ctx.sourceElement, (ctx.refusal = messageIn(ctx.text)));
  } else if (status === 204) {
    isLeaving = true;
    document.dispatchEvent(new Event("case:saved"));
    if (then !== undefined) then ? location.replace(then) : location.reload();
  } else if (ctx.select) ctx.putBack = keepTyping(ctx);
});

document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  if (ctx?.isRegisters) complain(ctx.sourceElement, error.isForUser ? error : messageIn(""));
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.isRegisters || ctx.status !== "swapped") return;
  ctx.putBack?.();
  if (ctx.target.id === "dialog" && !byId("dialog").open) byId("dialog").showModal();
  if (ctx.target.matches("tr[id^='person']")) byId(ctx.target.id).querySelector("summary, a").focus();
  const found = document.querySelectorAll("#rows th a");
  if (ctx.sourceEvent?.type === "submit" && ctx.sourceElement.id === "search" && found.length === 1) found[0].click();
  if (byId("printing")?.hasAttribute("data-print")) print();
});

document.addEventListener("change", ({ target }) => {
  if (target.name?.startsWith("same.")) byId("compare").click();
  if (target.id === "tick-all") for (const box of document.querySelectorAll("[form='accept']")) box.checked = target.checked;
  if (target.id !== "hide-identifiers") return;
  document.cookie = `nodule_desk_hide=${target.checked ? "yes" : ""}; SameSite=Lax`;
  byId("view").classList.toggle("hiding", target.checked);
});

document.addEventListener("click", async ({ target }) => {
  if (target.matches("dialog .close")) target.closest("dialog").close();
  if (target.id === "message") clearComplaints();
  if (target.id !== "export") return;
  await post("register/export", {}, "Writing the file…").then((file) => saveAs(file, `register-${new Date().toLocaleDateString("sv")}.csv`), (error) => complain(target, error));
});

document.addEventListener("toggle", ({ target }) => target.matches(".pop[open]") && target.querySelector("[type='text']")?.focus(), true);
document.addEventListener("keydown", ({ key, target }) => key === "Escape" && target.closest(".pop")?.removeAttribute("open"));

// The second click of a double click would land on whatever the first one had put there.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button, summary") && (event.preventDefault(), event.stopPropagation()), true);

addEventListener("beforeunload", (event) => !isLeaving && typedFields().length && event.preventDefault());
// Back must not show a record as it was, or to whoever comes after a sign-out.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// The link's secret is after its #, so that it is in no request's address.
byId("first-admin")?.elements.invitation.setAttribute("value", location.hash.slice(1));
