// "Save to register", from the calculator or the clinic. It is loaded only when that is pressed.
import { byId, workspace } from "../workspace/shared.js";
import "./forms.js";
import { addStyles } from "./session.js";

addStyles("static/register/forms.css");
document.body.insertAdjacentHTML("beforeend", '<input type="hidden" id="filing-from" name="page"><dialog id="dialog" aria-label="Save to the register"></dialog>');

export function start() {
  byId("filing-from").value = workspace().dataset.url;
  byId("dialog").innerHTML = `<form class="stacked" hx-post="register/filing" hx-trigger="load" hx-include="#workspace, #filing-from" hx-target="#dialog">
    <h2>Save to the register</h2><p class="problem" role="alert"></p><div><button type="button" class="close">Cancel</button></div></form>`;
  byId("dialog").showModal();
  htmx.process(byId("dialog"));
}
