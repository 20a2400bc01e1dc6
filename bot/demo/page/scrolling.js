// Scrolls to the answer to the player's own act. Nothing else scrolls, so nothing moves under a finger.

import { requests } from "./requests.js";

const ACTS = ["click", "select", "run_command", "modal_submit", "send_message", undefined]; // last, an upload
const MUCH_SHORTER = 100; // px
const timeline = document.getElementById("channel-timeline");
const list = document.getElementById("channel-message-list");
const jump = document.getElementById("new-messages");
const shown = () => [...timeline.querySelectorAll("article[data-message-id]")];

let heightsBefore = new Map(); // by message id
let awaited = null;

// Call before the act. `data-answering` stays on the body until the page has scrolled.
export function expectAnswer() {
  heightsBefore = new Map(shown().map((message) => [message.dataset.messageId, message.offsetHeight]));
  document.body.toggleAttribute("data-answering", true);
}

// Scroll once the page shows the receipt's revision.
export function scrollToAnswer(receipt) {
  awaited = receipt;
  requestAnimationFrame(whenDrawn);
}

function findAnswer({ outcomes = [], target }) {
  const fresh = shown().filter((message) => !heightsBefore.has(message.dataset.messageId));
  const reply = fresh.find((message) => outcomes.some((one) => one.messageId === message.dataset.messageId));
  const shrunk = shown().find(
    (message) =>
      message.dataset.messageId === target?.messageId &&
      message.offsetHeight < heightsBefore.get(target.messageId) - MUCH_SHORTER &&
      message.getBoundingClientRect().top < timeline.getBoundingClientRect().top,
  );
  return reply ?? fresh[0] ?? shrunk;
}

function whenDrawn() {
  if (!awaited) return;
  const page = window.simcordPreview;
  if (!page.ready || page.publishedRevision < awaited.revision) return void requestAnimationFrame(whenDrawn);
  const answer = findAnswer(awaited);
  if (answer) {
    timeline.scrollTop += answer.getBoundingClientRect().top - timeline.getBoundingClientRect().top;
    timeline.dispatchEvent(new Event("scroll")); // at once, or simcord may restore the old position
    jump.hidden = true;
  }
  awaited = null;
  document.body.removeAttribute("data-answering");
}

// simcord redraws a message to open its menu. The list would shrink meanwhile, and scroll the menu away.
function holdHeight({ target }) {
  if (target.closest(".select-trigger")) list.style.minHeight = `${list.offsetHeight}px`;
}
timeline.addEventListener("click", holdHeight, { capture: true });

requests.addEventListener("sending", ({ detail: { path, body } }) => {
  if (path === "/api/action" && body?.kind !== "browse_candidates") list.style.minHeight = "";
  if (path === "/api/action" && ACTS.includes(body?.kind)) expectAnswer();
});
requests.addEventListener("receipt", ({ detail: { kind, receipt } }) => {
  if (ACTS.includes(kind)) scrollToAnswer(receipt);
  if (kind === "viewer") jump.hidden = true; // it spoke of the room that was left
});
