import { read, review } from "./reading.js";
import { postForHtml } from "./requests.js";

const [file, report, message, printButton, reviewButton] = ["file", "audit-report", "message", "print", "review"].map((id) => document.getElementById(id));
let last = null;

function auditOf(files) {
  const job = {
    files,
    path: "audit/report",
    working: "Scoring and resampling…",
    asking: clear,
    cancelled: clear,
    done(html, answers) {
      last = { job, answers };
      reviewButton.hidden = false;
      show(html);
    },
  };
  return job;
}

function show(html) {
  report.innerHTML = html;
  printButton.hidden = false;
  report.querySelector(".title").focus({ preventScroll: true });
}

function clear() {
  report.replaceChildren(); // the last report is not this file's
  printButton.hidden = reviewButton.hidden = true;
}

async function attempt(work) {
  message.textContent = "";
  file.disabled = true;
  try {
    await work();
  } catch (error) {
    message.textContent = error.message;
  }
  file.value = "";
  file.disabled = false;
}

file.addEventListener("change", () => {
  clear();
  document.getElementById("reading").hidden = true;
  attempt(() => read(auditOf([...file.files])));
});
document.getElementById("from-register")?.addEventListener("click", () => {
  clear();
  attempt(async () => show(await postForHtml("register/audit", {}, "Scoring and resampling…")));
});
reviewButton.addEventListener("click", () => attempt(() => review(last.job, last.answers)));
printButton.addEventListener("click", () => print());
