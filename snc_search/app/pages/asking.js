// Asking the server, and saying what went wrong.
const byId = (id) => document.getElementById(id);
const STOPPED = "The app is not running. Start it again with “snc-search app”, and open the new address. Nothing finished is lost.";

// Messages name the options of the command line, which are fields here.
function inOurWords(message) {
  const fieldOf = (option) => byId("options").elements[option.replace("-", "_")]?.closest("label").firstChild.data.trim();
  return message.replace(/--([a-z-]+)/g, (whole, option) => (fieldOf(option) ? `“${fieldOf(option)}”` : whole));
}

function showProblem(message) {
  byId("problem").hidden = !message;
  byId("problem").firstChild.textContent = inOurWords(message ?? "");
}
byId("problem").lastChild.onclick = () => showProblem();

async function ask(path, body, method = body === undefined ? "GET" : "POST") {
  const sent = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  // Under "no-referrer", a browser would hide this page's origin from its own server.
  const answer = await fetch(path, { method, referrerPolicy: "same-origin", ...sent }).catch(() => Promise.reject(new Error(STOPPED)));
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

// For an event's handler, whose error would otherwise go unseen.
const saying = (action) => async (...values) => {
  showProblem();
  try {
    return await action(...values);
  } catch (error) {
    showProblem(error.message);
  }
};
