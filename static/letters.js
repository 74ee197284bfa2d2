// Puts what is typed above the letters into them. None of it leaves this page.
const tools = document.getElementById("addressing");

function fill() {
  for (const place of document.querySelectorAll("[data-from]")) {
    place.removeAttribute("contenteditable"); // that is for a browser without scripts
    const field = tools.elements[place.dataset.from];
    if (field) place.textContent = field.value.trim().replace(/\s*\n\s*/g, place.dataset.join ?? "\n");
  }
  const overflows = [...document.querySelectorAll(".window")].some((window) => window.offsetHeight > parseFloat(getComputedStyle(window).minHeight) + 1);
  document.getElementById("too-long").hidden = !overflows;
  document.getElementById("no-phone").hidden = tools.elements.phone?.value.trim() !== "";
}

tools.addEventListener("input", fill);
tools.addEventListener("submit", (event) => event.preventDefault());
fill();
