// A session that has ended is started again over the page, so that nothing typed is lost.
let signingIn = null;

export const signInAgain = () => (signingIn ??= ask().finally(() => (signingIn = null)));

export function addStyles(href) {
  if (!document.querySelector(`link[href="${href}"]`)) document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

export function messageIn(text) {
  try {
    return JSON.parse(text).errors[0];
  } catch {
    return { path: "", message: "The server did not answer, so this may not have been saved. What you typed is still here." };
  }
}

async function ask() {
  addStyles("static/register/forms.css");
  const page = new DOMParser().parseFromString(await (await fetch("sign-in")).text(), "text/html");
  const dialog = Object.assign(document.createElement("dialog"), { className: "covering", ariaLabel: "Sign in" });
  const form = dialog.appendChild(page.getElementById("sign-in"));
  form.classList.remove("card", "alone");
  form.querySelector(".hint").textContent = "What you typed is still here, and carries on once you have signed in. Esc goes back to it.";
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve, reject) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      dialog.returnValue ? resolve() : reject(Object.assign(new Error("That needs you to sign in. What you typed is still here."), { isForUser: true }));
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const request = { method: "POST", body: new URLSearchParams(new FormData(form)), headers: { "HX-Request": "true" } };
      const reply = await fetch("sign-in", request).catch(() => null);
      if (reply?.status === 204) dialog.close("signed in");
      else form.querySelector(".problem").textContent = messageIn(await reply?.text()).message;
    });
  });
}
