// The table of nodules: adding to it in place, which row is chosen, and the way that Tab runs.
import { all, byId, complain, edited, focusField, onAlt, onPress } from "./shared.js";

const card = () => document.querySelector("#workspace .nodules");
const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
const partsOf = (element) => all(`[data-nodule="${element.closest("[data-nodule]")?.dataset.nodule}"]`);

function append(parent, template, n, ct) {
  const numbers = { n, N: n + 1, ct, CT: ct + 1 };
  parent.insertAdjacentHTML("beforeend", byId(template).innerHTML.replace(/\{(n|ct)\}/gi, (_, name) => numbers[name]));
  return parent.lastElementChild;
}

function addNodule() {
  const n = all(".nodule").length;
  if (n >= card().dataset.mostNodules) return complain(`A case has at most ${n} nodules. Give the rest as a count.`);
  const row = append(all(".grid")[0], "new-row", n);
  for (const { dataset } of all(".ct")) append(row.querySelector(".cells"), "new-cell", n, Number(dataset.ct));
  append(all(".foot")[0], "new-features", n);
  edited();
  focusField(`nodules.${n}.type`);
}

function addCt() {
  const ct = all("[name^='cts.'][name$='.date']").length;
  if (ct >= card().dataset.mostCts) return complain(`A case has at most ${ct} CTs.`);
  all(".nodule").forEach((row, n) => {
    markSeen(row);
    append(row.querySelector(".cells"), "new-cell", n, ct);
    pinTypes(row);
  });
  append(all(".head .cells")[0], "new-date", 0, ct);
  append(all(".under")[0], "new-about-ct", 0, ct);
  edited();
  focusField(`cts.${byId(`cts.${ct - 1}.date`).value ? ct : ct - 1}.date`);
}

const isMeasured = (cell) => all("[type='text']", cell).some((input) => input.value.trim());

// A benign or atypical finding may have no size, and its scan must not vanish once its CT is no longer the latest.
function markSeen(row) {
  const cell = row.querySelector(".cell:last-child");
  const needsNoSize = partsOf(row)[1].querySelector(":is(.f-benign_feature, .f-atypical) :checked:not([value=''])");
  const isAbsent = row.querySelector("[name$='.resolved']:is(:checked, [type='hidden'])") || cell.querySelector(".f-unmeasured :checked");
  if (needsNoSize && !isAbsent && !isMeasured(cell)) cell.querySelector(".f-seen input").checked = true;
}

// An earlier scan keeps the type that it was entered with, so that becoming more solid is seen as growth.
function pinTypes(row) {
  for (const cell of all("[data-ct]:not(:last-child)", row)) {
    const own = cell.querySelector("select");
    if (isMeasured(cell) || cell.querySelector(".f-seen :checked")) own.value ||= row.querySelector(".kind :checked")?.value ?? "";
  }
}

function choose(element) {
  const parts = partsOf(element);
  if (!parts.length || parts[0].matches(".chosen")) return;
  for (const part of all(".chosen")) part.classList.remove("chosen");
  for (const part of parts) part.classList.add("chosen");
}

function expand(element) {
  const [row, features] = partsOf(element);
  row.classList.add("expanded");
  features.querySelector(".more").open = true;
}

// Down each CT's column, then the buttons and features. A row's type comes just before its first cell.
// For an added nodule that is the latest CT's, or a new nodule's size would land in an old CT and read as stable.
function tabOrder() {
  const column = (stop) => {
    if (stop.id === "fold") return -1;
    if (stop.closest(".foot, .head button")) return Number.MAX_VALUE;
    if (stop.closest("[data-ct]")) return Number(stop.closest("[data-ct]").dataset.ct);
    const cells = all("[data-ct]", stop.closest(".nodule")).filter(isShown);
    const isLater = stop.closest(".nodule").dataset.nodule > 0 && !cells.slice(0, -1).some(isMeasured);
    return Number(cells.at(isLater ? -1 : 0).dataset.ct);
  };
  const standsForGroup = (radio) => radio === (radio.closest(".segments").querySelector(":checked") ?? radio.closest(".segments").querySelector("input"));
  const stops = all("input, select, button, summary", card()).filter((stop) => isShown(stop) && (stop.type !== "radio" || standsForGroup(stop)));
  return stops.sort((one, other) => column(one) - column(other));
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || event.altKey || event.ctrlKey || !card()?.contains(event.target)) return;
  const stops = tabOrder();
  const here = stops.findIndex((stop) => stop === event.target || (stop.type === "radio" && stop.name === event.target.name));
  const next = here >= 0 && stops[here + (event.shiftKey ? -1 : 1)];
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (next.type === "text") next.select();
});

document.addEventListener("focusin", ({ target }) => choose(target));

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".nodule")) return;
  choose(target);
  if (target.closest(".who")) focusField(`nodules.${target.closest(".nodule").dataset.nodule}.lobe`);
  if (target.closest(".tags")) expand(target);
});

function followMore({ target }) {
  if (!target.matches(".more")) return;
  partsOf(target)[0].classList.toggle("expanded", target.open);
  if (target.open && target.contains(document.activeElement)) target.scrollIntoView({ block: "nearest" });
}
document.addEventListener("toggle", followMore, true);

document.addEventListener("input", ({ target }) => {
  if (target.closest(".nodule") && target.type !== "select-one") pinTypes(target.closest(".nodule"));
  // A short axis that is out of sight belongs to the long axis that has just been overtyped.
  if (target.closest(".nodule:not(.expanded) .f-long_axis_mm")) byId(target.id.replace("long", "short")).value = "";
  if (target.id === "participant.age") for (const tick of all(".f-age_checked input")) tick.checked = true;
});

document.addEventListener("field:wanted", ({ detail: id }) => {
  const field = byId(id);
  if (field?.closest("[data-nodule]")) {
    choose(field);
    if (!isShown(field)) expand(field);
  }
  const inColumn = /^cts\.\d+\.date|\.scans\.\d/.test(id);
  if (inColumn && !(field && isShown(field)) && !all(".unfolded").length) byId("fold").click();
});

onPress("add_nodule", addNodule);
onPress("add_ct", addCt);
onAlt("KeyA", () => byId("add_nodule")?.click());
onAlt("KeyT", () => byId("add_ct")?.click());
