// A list that is answered "None of these" is passed in one Tab, and ticking an item takes that answer back.
const noneOf = (box) => box.closest?.(".checklist")?.querySelector("input");

document.addEventListener("input", ({ target }) => {
  const none = noneOf(target);
  if (none && none !== target && target.checked) none.checked = false;
});

document.addEventListener("keydown", (event) => {
  const none = noneOf(event.target);
  if (none && none === event.target && event.key.toLowerCase() === "n" && !event.altKey && !event.ctrlKey && !none.checked) none.click();
  if (event.key !== "Tab") return;
  for (const list of document.querySelectorAll(".checklist")) {
    const [first, ...items] = list.querySelectorAll("input");
    for (const item of items) item.tabIndex = first.checked && !item.checked ? -1 : 0;
  }
});
