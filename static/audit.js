import { read, review } from "./reading.js";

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
      report.innerHTML = html;
      printButton.hidden = reviewButton.hidden = false;
      report.querySelector(".title").focus({ preventScroll: true });
    },
  };
  return job;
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
reviewButton.addEventListener("click", () => attempt(() => review(last.job, last.answers)));
printButton.addEventListener("click", () => print());
