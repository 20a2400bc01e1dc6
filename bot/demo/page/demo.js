// What the demo adds to simcord's page: live countdowns, a skip button, and scrolling to each answer.

const messages = document.getElementById("channel-message-list");
const timeline = document.getElementById("channel-timeline");
const relative = new Intl.RelativeTimeFormat("en");
// A unit, its length, and how many seconds it is used below.
const UNITS = [["second", 1, 60], ["minute", 60, 5400], ["hour", 3600, 172800], ["day", 86400, Infinity]];

const skip = Object.assign(document.createElement("button"), {
  id: "demo-skip",
  className: "toolbar-button",
  textContent: "Skip to the deadline",
  hidden: true,
});
document.querySelector(".channel-header").append(skip);

let now = null;
let newestSeen = null;
let answeredAction = null;
let skippedAt = null; // the revision that was shown when the clock skipped

async function askClock(method, path) {
  const headers = { "X-Simcord-Capability": location.hash.slice(1) };
  const answer = await fetch(`/api/demo/${path}`, { method, headers });
  const clock = await answer.json();
  now = Date.parse(clock.now);
  skip.hidden = !clock.deadline;
  showCountdowns();
}

// The page itself writes a countdown once, when it draws the message.
function showCountdowns() {
  if (now === null) return;
  for (const time of messages.querySelectorAll("time.discord-timestamp")) {
    if (time.textContent.includes(":")) continue; // a time of day
    const seconds = (Date.parse(time.dateTime) - now) / 1000;
    const [unit, length] = UNITS.find(([, , below]) => Math.abs(seconds) < below);
    const text = relative.format(Math.round(seconds / length), unit);
    if (time.textContent !== text) time.textContent = text;
  }
}

// Only after the player's own act, so that nothing moves under a finger.
function scrollToAnswer() {
  const page = window.simcordPreview;
  if (!page?.ready) return;
  const shown = [...messages.querySelectorAll("article[data-message-id]")];
  const fresh = shown.filter((message) => BigInt(message.dataset.messageId) > (newestSeen ?? 0n));
  const action = page.lastAction?.dispatched ? page.lastAction.requestId : null;
  const skipped = skippedAt !== null && page.publishedRevision > skippedAt;
  if (fresh.length && newestSeen !== null && (skipped || (action && action !== answeredAction))) {
    timeline.scrollTop += fresh[0].getBoundingClientRect().top - timeline.getBoundingClientRect().top;
  }
  if (fresh.length) newestSeen = BigInt(fresh.at(-1).dataset.messageId);
  if (skipped) skippedAt = null;
  answeredAction = action;
}

async function keepTime() {
  try {
    await askClock("GET", "clock");
  } catch {
    skip.hidden = true; // the demo has stopped, which the page says
  }
  setTimeout(keepTime, 1000);
}

skip.addEventListener("click", async () => {
  skip.disabled = true;
  skippedAt = window.simcordPreview.publishedRevision;
  try {
    await askClock("POST", "skip");
  } finally {
    skip.disabled = false;
  }
});
new MutationObserver(showCountdowns).observe(messages, { childList: true, subtree: true });
// In the very moment that the page turns ready: a later scroll could pull a button from under a tap.
const whenRedrawn = { attributeFilter: ["aria-busy"], childList: true, subtree: true };
new MutationObserver(scrollToAnswer).observe(document.body, whenRedrawn);
keepTime();
