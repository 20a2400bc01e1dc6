// Stands between simcord's page and the server. It sends a request again after a network cut, and lets the
// other modules add to requests and hear the answers.

const PATIENCE = 20_000; // ms before a silent connection counts as cut
const PAUSE = 500; // ms between attempts
const send = window.fetch.bind(window);

// Events: "sending" {path, body}, where the body may be changed; "state"; "receipt" {kind, receipt}.
export const requests = new EventTarget();
const tell = (name, detail) => requests.dispatchEvent(new CustomEvent(name, { detail }));

const notice = Object.assign(document.createElement("div"), { id: "demo-offline", role: "status", hidden: true });
document.body.append(notice);
let tapWaiting = false;

async function attempt(path, options) {
  const signal = AbortSignal.any([AbortSignal.timeout(PATIENCE), options.signal].filter(Boolean));
  const answer = await send(path, { ...options, signal });
  return new Response(await answer.arrayBuffer(), answer); // read whole, since a cut can come halfway
}

// Safe for a tap too: the server knows one that it has already played, and repeats its receipt.
async function untilAnswered(path, options) {
  const tap = path === "/api/action";
  for (;;) {
    try {
      const answer = await attempt(path, options);
      if (tap) tapWaiting = false;
      notice.hidden = !tapWaiting;
      return answer;
    } catch (error) {
      if (options.signal?.aborted) throw error;
      tapWaiting ||= tap;
      notice.textContent = tapWaiting ? "No connection. Your tap will be sent when it is back." : "No connection to the demo.";
      notice.hidden = false;
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  }
}

window.fetch = async (path, options = {}) => {
  if (!String(path).startsWith("/api/") || options.method === "DELETE") return send(path, options);
  const body = typeof options.body === "string" ? JSON.parse(options.body) : null;
  tell("sending", { path, body });
  const answer = await untilAnswered(path, body ? { ...options, body: JSON.stringify(body) } : options);
  if (answer.ok && ["/api/state", "/api/pages"].includes(path)) tell("state", await answer.clone().json());
  if (answer.ok && path === "/api/action") tell("receipt", { kind: body?.kind, receipt: await answer.clone().json() });
  // The server forgets a page that has been silent for ten minutes. A reload comes back to the same place.
  if (path === "/api/state" && answer.status === 410 && answer.headers.get("Content-Type").includes("json")) {
    location.reload();
  }
  return answer;
};

// Ask the demo's own part of the server, just once.
export async function askDemo(method, path) {
  const headers = {
    "X-Simcord-Capability": location.hash.slice(1),
    "X-Simcord-Context": window.simcordPreview?.contextId ?? "",
  };
  return (await send(`/api/demo/${path}`, { method, headers })).json();
}
