// Copying and pasting a report, and saving and opening a case.
import { all, announce, byId, complain, onAlt, onPress, workspace } from "./shared.js";

let copyWhenFresh = false;
let toastTimer;

// navigator.clipboard does not exist on a plain-HTTP intranet. This works on both.
function toClipboard(text) {
  const write = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return copied;
}

function say(message) {
  const toast = byId("done");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 4000);
}

function copyReport() {
  copyWhenFresh = workspace().dataset.state === "stale" || all("#full[open] > .unfilled").length > 0;
  const report = copyWhenFresh ? null : byId(byId("full")?.open ? "full-report" : "report")?.textContent;
  // With no report, the clipboard is still overwritten: it may hold the last person's.
  const copied = toClipboard(report ?? "[Nodule Desk: no result was copied]");
  if (copyWhenFresh) say("Waiting for the result…");
  else if (!report) say(`Nothing copied: ${isPlanning() ? "agree or cancel your plan first" : "there is no result"}`);
  else say(copied ? `${byId("report-text").dataset.name} copied` : "Not copied. Select the text, and copy that.");
}

const isPlanning = () => byId("plan")?.disabled === false;

// Left to the browser, a save that failed would put its error page in place of the form.
async function save(button) {
  if (isPlanning()) return complain("Not saved: agree or cancel your plan first.");
  const body = new URLSearchParams(new FormData(workspace()));
  body.set("action", button?.id ?? "save");
  try {
    const reply = await fetch(workspace().dataset.save, { method: "POST", body, signal: AbortSignal.timeout(8000) });
    if (!reply.headers.has("nodule-desk")) throw new Error("a proxy answered");
    const [, download] = reply.headers.get("content-disposition")?.match(/filename="(.*)"/) ?? [];
    if (!download) return complain("Not saved: the case is not complete.");
    const href = URL.createObjectURL(await reply.blob());
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    complain("");
    if (button?.id !== "fhir") announce("case:saved");
  } catch {
    complain("Not saved: the server did not answer. What you typed is still here.");
  }
}

// Left to the browser, a dropped file would replace the page and everything typed in it.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    const [opener] = all("[type='file']");
    if (!opener || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type !== "drop") return;
    opener.files = event.dataTransfer.files;
    opener.dispatchEvent(new Event("change"));
  });
}

// A paste that no other field takes is a report. It stays on the clipboard, so the box need not keep it.
document.addEventListener("paste", (event) => {
  const [box, text] = [byId("pasted"), event.clipboardData.getData("text")];
  if (!box || !text || event.target.closest?.("[type='text'], textarea:not(#pasted), dialog")) return;
  event.preventDefault();
  box.value = text;
  byId("read").click();
  box.value = "";
});

document.addEventListener("result:fresh", () => copyWhenFresh && copyReport());
document.addEventListener("input", () => {
  copyWhenFresh = false;
  byId("done")?.replaceChildren();
});
document.addEventListener("click", ({ target }) => {
  if (target.closest(".copy")) copyReport();
  if (target.id === "to-register") import("../register/filing.js").then((filing) => filing.start(), () => complain("The server did not answer."));
  const fold = target.closest(".folds > details > summary")?.parentNode;
  if (fold) setTimeout(() => fold.open && fold.scrollIntoView({ block: "nearest" }), 150); // once it is filled
});
onAlt("KeyC", copyReport);
onAlt("KeyS", () => (byId("save-record") ? byId("save-record").click() : save()));
onPress("save", save);
onPress("fhir", save);
