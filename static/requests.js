// Requests to the server, with progress. A failure is an Error whose message is for the user.
const progress = document.getElementById("progress");

export function showProgress(label, fraction) {
  progress.hidden = false;
  progress.querySelector("span").textContent = label;
  const bar = progress.querySelector("progress");
  if (fraction < 1) bar.value = fraction;
  else bar.removeAttribute("value");
}

// Shows the register that a request is from our own page. Another site cannot read it.
export const formToken = () => document.cookie.match(/(?:^|; )nodule_desk_form=(\w+)/)?.[1] ?? "";

async function refusal(request) {
  try {
    return JSON.parse(await request.response.text()).errors[0].message;
  } catch {
    if (request.status === 413) return "That is too large for this site to accept.";
    return "The server did not answer. Nothing has changed, so you can try again.";
  }
}

// XMLHttpRequest, because fetch cannot report an upload's progress.
export function post(path, body, working) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "blob";
    request.setRequestHeader("HX-Request", "true");
    request.setRequestHeader("Form-Token", formToken());
    if (working) {
      showProgress("Sending…", 0);
      request.upload.onprogress = ({ loaded, total }) => showProgress(loaded < total ? "Sending…" : working, loaded / total);
    }
    request.onloadend = async () => {
      if (working) progress.hidden = true;
      const ours = request.getResponseHeader("nodule-desk"); // a proxy's sign-in page also comes with a 200
      if (ours && request.status === 200) return resolve(request.response);
      if (ours && request.status === 401) {
        const signedIn = import("./register/session.js").then(({ signInAgain }) => signInAgain());
        return resolve(signedIn.then(() => post(path, body, working)));
      }
      // A refusal can come as a page that asks for what is wrong to be put right.
      const page = ours && request.status === 422 && request.response.type.startsWith("text/html") && (await request.response.text());
      reject(Object.assign(new Error(await refusal(request)), { page }));
    };
    if (!(body instanceof FormData)) request.setRequestHeader("Content-Type", "application/json");
    request.send(body instanceof FormData ? body : JSON.stringify(body));
  });
}

export function saveAs(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const postForJson = async (...request) => JSON.parse(await (await post(...request)).text());
export const postForHtml = async (...request) => (await post(...request)).text();
