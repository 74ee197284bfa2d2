// Keeps the result in step with the form. Everything clinical happens on the server.
(() => {
  const byId = (id) => document.getElementById(id);
  const workspace = () => byId("workspace");
  const isLive = (ctx) => ctx.sourceElement.id === "fields";
  const isOurs = (ctx) => Boolean(ctx?.sourceElement?.closest("#workspace"));
  let edits = 0;
  let redrawing = false;
  let openSections = [];
  let typedAhead = [];
  let seekingNeeded = false;

  function refresh() {
    byId("fields").dispatchEvent(new Event("input", { bubbles: true }));
  }

  function focusField(id) {
    const field = byId(id);
    field?.closest("details")?.setAttribute("open", "");
    (field?.querySelector(":checked") ?? field?.querySelector("input") ?? field)?.focus();
  }

  function showNotes() {
    const notes = new Map([...byId("notes").children].map((note) => [note.dataset.for, note]));
    for (const slot of workspace().querySelectorAll(".note")) {
      const name = slot.id.replace("note-", "");
      const kind = notes.get(name)?.dataset.kind ?? "";
      const text = notes.get(name)?.textContent ?? "";
      if (slot.textContent === text) continue; // a large form has thousands, and each write costs a layout
      slot.className = `note ${kind}`;
      slot.textContent = text;
      byId(name).setAttribute("aria-invalid", kind === "error");
    }
  }

  // The clinic hands over to the calculator in place, so that Back has no page with the history in it.
  function arriveAt(url) {
    history.replaceState(null, "", url);
    for (const link of document.querySelectorAll(".masthead nav a")) {
      link.ariaCurrent = link.getAttribute("href") === url ? "page" : null;
    }
    scrollTo(0, 0);
  }

  // Dropping the first keys on a slow network would turn 12/12/2026 into 2/12/2026.
  document.addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
    if (redrawing && key !== "Shift") typedAhead.push(altKey || ctrlKey || metaKey ? "Shortcut" : key);
  });

  function replayTypedAhead() {
    for (const key of typedAhead.splice(0)) {
      const field = document.activeElement;
      if (key === "Tab") {
        const fields = [...workspace().querySelectorAll("#fields :is(input, button)")];
        const next = (one) => one.checkVisibility() && one.name !== field.name;
        const stop = fields.slice(fields.indexOf(field) + 1).find(next);
        focusField(stop?.type === "radio" ? stop.name : stop?.id);
      } else if (field.type !== "text") field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      else if (key === "Backspace") document.execCommand("delete");
      else if (key.length === 1) document.execCommand("insertText", false, key);
    }
  }

  function fail(ctx) {
    if (isLive(ctx) || workspace().dataset.state) {
      byId("result").replaceChildren();
      workspace().dataset.state = "offline";
    } else {
      if (ctx.sourceElement.type === "file") ctx.sourceElement.value = ""; // so that it can be chosen again
      byId("form-message").textContent =
        ctx.response?.status === 413
          ? "That file is too large to be a saved case. The form is unchanged."
          : "The server did not answer. The form is unchanged.";
    }
  }

  document.addEventListener("input", (event) => {
    if (!event.target.closest("#fields")) return;
    edits += 1;
    seekingNeeded = false;
    workspace().dataset.state = "stale";
    byId("form-message").textContent = "";
    byId("undo-offer")?.remove(); // it would now undo this edit too
  });

  document.addEventListener(
    "submit",
    (event) => {
      if (["calculate", "retry"].includes(event.submitter?.id)) {
        event.preventDefault();
        event.stopPropagation();
        refresh();
        seekingNeeded = true;
      } else if (event.submitter?.hasAttribute("formaction")) {
        event.stopPropagation(); // a download or a printout is the browser's own job
      }
    },
    true,
  );

  document.addEventListener("htmx:config:request", (event) => {
    const { ctx } = event.detail;
    if (!isOurs(ctx)) return;
    if (redrawing) return event.preventDefault();
    ctx.edits = edits;
    openSections = [...workspace().querySelectorAll("details[open]")].map((section) => section.id);
    ctx.request.body.set("open", openSections.join(" ") || "none");
    if (isLive(ctx)) return;
    // The form is about to be replaced, so anything typed meanwhile would be lost.
    redrawing = workspace().inert = true;
    ctx.redraws = true;
    typedAhead = [];
    ctx.from = workspace().dataset.url;
  });

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (!ctx.redraws && !isLive(ctx)) return;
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
    if (ctx.redraws) redrawing = workspace().inert = false;
    if (ctx.status !== "swapped") return;
    if (isLive(ctx) && ctx.edits === edits) {
      delete workspace().dataset.state;
      showNotes();
      if (seekingNeeded) document.querySelector("#problems a")?.click(); // Enter goes to whatever is missing
      seekingNeeded = false;
    } else if (ctx.redraws) {
      for (const id of openSections) byId(id)?.setAttribute("open", "");
      focusField(workspace().dataset.focus);
      replayTypedAhead();
      if (workspace().dataset.url !== ctx.from) arriveAt(workspace().dataset.url);
    }
    document.dispatchEvent(new Event("result:fresh"));
  });

  // The server leaves out the working of a closed section. Nothing has changed, so the result is not stale meanwhile.
  function fillOpenSections() {
    if (workspace()?.querySelector("details[open] > .unfilled")) byId("fields").dispatchEvent(new Event("fill"));
  }
  document.addEventListener("toggle", fillOpenSections, true);
  document.addEventListener("result:fresh", fillOpenSections);

  document.addEventListener("click", (event) => {
    const link = event.target.closest("#result a[href^='#']");
    if (!link) return;
    event.preventDefault();
    focusField(link.getAttribute("href").slice(1));
  });

  // Back must not bring the last person's case out of the browser's memory.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    document.body.replaceChildren();
    location.replace(location.pathname);
  });
})();
