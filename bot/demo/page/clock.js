// Live countdowns, and the button that skips to the deadline.

import { make, tools } from "./bar.js";
import { askDemo } from "./requests.js";
import { expectAnswer, scrollToAnswer } from "./scrolling.js";

const messages = document.getElementById("channel-message-list");
const relative = new Intl.RelativeTimeFormat("en");
// A unit, its length, and how many seconds it is used below.
const UNITS = [["second", 1, 60], ["minute", 60, 5400], ["hour", 3600, 172800], ["day", 86400, Infinity]];
const SKIP = "Skip to the deadline";

const skip = make("button", { id: "demo-skip", textContent: "Skip", ariaLabel: SKIP, title: SKIP, hidden: true });
tools.before(skip);

let now = null;

async function askClock(method, path) {
  const clock = await askDemo(method, path);
  now = Date.parse(clock.now);
  skip.hidden = !clock.deadline;
  showCountdowns();
}

// simcord writes a countdown only once, when it draws the message.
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

async function keepTime() {
  try {
    await askClock("GET", "clock");
  } catch {
    skip.hidden = true; // there is no connection, which the page says
  }
  setTimeout(keepTime, 1000);
}

skip.addEventListener("click", async () => {
  skip.disabled = true;
  const revision = window.simcordPreview.publishedRevision + 1;
  expectAnswer();
  try {
    await askClock("POST", "skip");
    scrollToAnswer({ revision });
  } catch {
    scrollToAnswer({ revision: 0 }); // not sent again, since it might skip two rounds
  }
  skip.disabled = false;
});
new MutationObserver(showCountdowns).observe(messages, { childList: true, subtree: true });
keepTime();
