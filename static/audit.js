import { postForHtml } from "./requests.js";

const [file, report, message, printButton] = ["file", "audit-report", "message", "print"].map((id) => document.getElementById(id));

file.addEventListener("change", async () => {
  const body = new FormData(file.form);
  report.replaceChildren(); // the last report is not this file's
  message.textContent = "";
  printButton.hidden = file.disabled = true;
  try {
    report.innerHTML = await postForHtml("audit/report", body, "Scoring and resampling…");
    printButton.hidden = false;
    report.querySelector(".title").focus({ preventScroll: true });
  } catch (error) {
    message.textContent = error.message;
  }
  file.value = "";
  file.disabled = false;
});
printButton.addEventListener("click", () => print());
