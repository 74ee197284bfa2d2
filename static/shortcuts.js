// Keys, copying the report, and dropping a saved case on the page.
(() => {
  const byId = (id) => document.getElementById(id);
  let copyWhenFresh = false;
  let toastTimer;

  // navigator.clipboard does not exist on a plain-HTTP intranet. This works on both.
  function toClipboard(text) {
    const focused = document.activeElement;
    const holder = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    byId("copied").after(holder);
    holder.focus({ preventScroll: true });
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    focused?.focus({ preventScroll: true });
    return copied;
  }

  function say(message) {
    const toast = byId("copied");
    toast.textContent = message;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (toast.textContent = ""), 4000);
  }

  function copyReport() {
    copyWhenFresh = byId("workspace").dataset.state === "stale";
    const report = copyWhenFresh ? null : byId("report")?.textContent;
    // With no report, the clipboard is still overwritten: it may hold the last person's.
    const copied = toClipboard(report ?? "[Nodule Desk: no result was copied]");
    if (copyWhenFresh) say("Waiting for the result…");
    else if (!report) say("Nothing copied: there is no result");
    else say(copied ? "Report copied" : "Not copied. Open Report text and copy it from there.");
  }

  function pickByLetter(radio, letter) {
    const choices = [...radio.closest(".segments").querySelectorAll("input")];
    const start = choices.findIndex((choice) => choice.checked) + 1;
    const startsWithLetter = (choice) => choice.parentNode.textContent[0].toLowerCase() === letter;
    const choice = [...choices.slice(start), ...choices.slice(0, start)].find(startsWithLetter);
    choice?.focus();
    choice?.click();
  }

  // Left to the browser, a dropped file would replace the page and everything typed in it.
  for (const type of ["dragover", "drop"]) {
    addEventListener(type, (event) => {
      const opener = document.querySelector("#workspace [type='file']");
      if (!opener || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type !== "drop") return;
      opener.files = event.dataTransfer.files;
      opener.dispatchEvent(new Event("change"));
    });
  }

  document.addEventListener("result:fresh", () => copyWhenFresh && copyReport());
  document.addEventListener("input", () => {
    copyWhenFresh = false;
    byId("copied")?.replaceChildren();
  });
  document.addEventListener("click", (event) => event.target.closest("#copy") && copyReport());
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || !byId("workspace")) return;
    if (event.altKey && event.code === "KeyC") copyReport();
    else if (event.altKey && event.code === "KeyN") byId("none_of_these").click();
    else if (!event.altKey && event.target.type === "radio" && /^\w$/.test(event.key)) pickByLetter(event.target, event.key.toLowerCase());
    else return;
    event.preventDefault();
  });
})();
