import { byId, call, draw, element, showMessages, start } from "./shared.js";

const REASONS = {
  urgent: "紧急",
  withdrawn: "患者称并非急事",
  restricted: "须由人回答",
  person_requested: "要求人工",
  repeatedly_unknown: "多次未理解",
};
const STATUSES = { waiting: "等待接手", taken: "人工服务中" };
// The token is in the fragment, which browsers never send and servers never log.
const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
let chosen = null;

function entry(handoff) {
  const time = new Date(handoff.time * 1000).toLocaleTimeString();
  const words = [time, REASONS[handoff.reason], handoff.category, ...handoff.entities.map((e) => e.text)];
  const classes = `${handoff.reason} ${handoff.id === chosen ? "chosen" : ""}`;
  return element("button", classes, words.filter(Boolean).join(" · "), () => {
    chosen = handoff.id;
    refresh();
  });
}

async function refresh() {
  const list = await call("/api/handoffs", { headers });
  if (!list) return;
  const handoffs = await list.json();
  draw(byId("handoffs"), [handoffs, chosen], handoffs.map(entry));
  const id = chosen;
  const shown = id && (await call(`/api/handoffs/${id}`, { headers }));
  if (!shown) return;
  const { status, messages } = await shown.json();
  if (id !== chosen) return;
  document.querySelector("main").hidden = false;
  byId("status").textContent = STATUSES[status] ?? "助手服务中";
  showMessages(messages);
}

async function act(move, text) {
  const done = await call(`/api/handoffs/${chosen}/${move}`, { method: "POST", headers, body: text });
  if (done) await refresh();
  return done;
}

byId("take").onclick = () => act("take");
byId("return").onclick = () => act("return");
start((text) => act("reply", text), refresh);
