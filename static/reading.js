// Sends a file to be read. While the server has questions about it, shows them, and sends it again with the answers.
import { post, saveAs } from "./requests.js";

const byId = (id) => document.getElementById(id);
const form = byId("reading");
let pending = null;

// `job` has the files, the path, a label for the wait, and what to do when it is asked about, done or cancelled.
export async function read(job, answers = new FormData()) {
  const body = new FormData();
  for (const [name, value] of answers) body.append(name, value);
  for (const file of job.files) body.append("file", file);
  try {
    const text = await (await post(job.path, body, job.working)).text();
    pending = null;
    form.hidden = true;
    job.done(text, answers);
  } catch (error) {
    if (!error.page) throw error;
    pending = job;
    byId("reading-answers").innerHTML = error.page;
    job.asking();
    form.hidden = false;
    form.querySelector("h2").focus();
  }
}

// Shows how a file was read, though nothing was in doubt.
export function review(job, answers) {
  answers.set("review", "yes");
  return read(job, answers).finally(() => answers.delete("review"));
}

function answersGiven() {
  const answers = new FormData();
  for (const [name, value] of new FormData(form)) if (typeof value === "string") answers.append(name, value);
  return answers;
}

async function attempt(work) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  byId("message").textContent = "";
  try {
    await work();
  } catch (error) {
    byId("message").textContent = error.message;
    byId("message").scrollIntoView({ block: "nearest" });
  }
  form.ariaBusy = null;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const saving = event.submitter?.id === "save-mapping";
  attempt(async () => (saving ? saveAs(await post("mapping", answersGiven()), "mapping.json") : read(pending, answersGiven())));
});

byId("saved-mapping").addEventListener("change", ({ target }) => {
  const answers = new FormData();
  answers.append("mapping", target.files[0]);
  attempt(() => read(pending, answers)).then(() => (target.value = ""));
});

byId("cancel-reading").addEventListener("click", () => {
  form.hidden = true;
  byId("message").textContent = "";
  pending.cancelled();
  pending = null;
});
