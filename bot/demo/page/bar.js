// The bar at the top: who you are, and which room you are in. Both are kept across a reload.

import { requests } from "./requests.js";

const KEPT = "airship-demo-place";
const LINK = /^https:\/\/discord\.com\/channels\/[^/]+\/(\d+)(?:\/(\d+))?/;

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const viewer = document.getElementById("viewer-picker");
const channel = make("button", { id: "demo-channel" });
const dm = make("button", { id: "demo-dm", textContent: "DM" });
const threads = make("select", { ariaLabel: "Threads" });
const threadsTab = make("span", { id: "demo-threads", hidden: true });
export const tools = make("button", { id: "demo-tools", textContent: "⋯", ariaLabel: "The simulator's tools" });
const bar = make("nav", { id: "demo-bar" });
threadsTab.append(threads);
bar.append(viewer, channel, dm, threadsTab, tools);
document.getElementById("preview-shell").prepend(bar);

let place = JSON.parse(sessionStorage.getItem(KEPT)) ?? {};
let destination = null;
let drawn = "";

// simcord redraws everything when the viewer changes, so a change of room travels with that action.
function go(room, message) {
  destination = { room, message };
  viewer.dispatchEvent(new Event("change"));
}

function mark(tab, rooms) {
  tab.dataset.unread = rooms.reduce((sum, room) => sum + room.unread, 0);
  tab.ariaCurrent = String(rooms.some((room) => room.open));
}

function draw(rooms) {
  const [home, direct, ...others] = rooms;
  Object.assign(channel, { textContent: `#${home.name}`, value: home.key });
  dm.value = direct.key;
  mark(channel, [home]);
  mark(dm, [direct]);
  mark(threadsTab, others);
  threadsTab.hidden = !others.length;
  const label = (room) => (room.unread ? `${room.name} (${room.unread} new)` : room.name);
  threads.replaceChildren(
    make("option", { textContent: "Threads", value: "", hidden: true }),
    ...others.map((room) => new Option(label(room), room.key, false, room.open)),
  );
}

requests.addEventListener("sending", ({ detail: { path, body } }) => {
  if (path === "/api/pages") Object.assign(body, place);
  if (body?.kind === "viewer") {
    Object.assign(body, { viewer_id: body.viewer_id || place.viewer_id }, destination);
    destination = null;
  }
});

requests.addEventListener("state", ({ detail: { viewerId, rooms } }) => {
  const open = rooms.find((room) => room.open);
  place = { viewer_id: viewerId, room: open?.key };
  sessionStorage.setItem(KEPT, JSON.stringify(place));
  if (drawn === JSON.stringify(rooms)) return; // redrawing would close an open list
  drawn = JSON.stringify(rooms);
  draw(rooms);
  if (!open) go(rooms[0].key); // the thread was deleted
});

for (const tab of [channel, dm]) tab.addEventListener("click", () => go(tab.value));
threads.addEventListener("change", () => go(threads.value));
tools.addEventListener("click", () => document.body.classList.toggle("demo-tools"));

document.getElementById("channel-timeline").addEventListener("click", (event) => {
  const [, room, message] = LINK.exec(event.target.closest("a")?.href) ?? [];
  // A thread that grows from a message has that message's id.
  const thread = event.target.closest(".thread-summary")?.closest("article").dataset.messageId;
  if (!room && !thread) return;
  event.preventDefault();
  go(room ?? thread, message);
});
