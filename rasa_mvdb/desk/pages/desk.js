import { bubbles, button, byId, call, clock, draw, element, keepCalling, onSignIn } from "./shared.js";
import { say } from "./words.js";

const drafts = new Map();
const heard = new Set();
let me = null;
let rows = [];
let chosen = null;
let speaker = null;

const current = () => rows.find((row) => row.id === chosen);
const heldByOther = (row) => row.state === "taken" && row.operator !== me;
const stateOf = (row) => say(row.state) + (row.state === "taken" ? row.operator : "");
const reasonOf = (row) => [row.reason, row.urgent && row.category].filter(Boolean).map(say).join(" · ");

function entry(row) {
  const item = button(
    `row ${row.state} ${row.urgent ? "urgent" : ""}`,
    () => choose(row.id),
    element("strong", "", reasonOf(row)),
    element("small", "", `${row.waited} ${say("minutes")}`),
    element("span", "preview", row.last_message ?? "…"),
    element("small", "state", stateOf(row)),
    row.unread && element("small", "unread", say("unread")),
  );
  item.dataset.key = row.id;
  item.ariaCurrent = row.id === chosen;
  return item;
}

function choose(id) {
  drafts.set(chosen, byId("text").value);
  chosen = id;
  byId("text").value = drafts.get(id) ?? "";
  byId("problem").textContent = "";
  draw(byId("messages"), null, () => []);
  draw(byId("record"), null, () => []);
  showQueue();
  (id ? byId("text") : document.querySelector(".row"))?.focus();
  showConversation();
}

function showQueue() {
  const shown = rows.map(({ checked, deadline, waited, ...row }) => ({ ...row, waited: Math.floor(waited / 60) }));
  draw(byId("rows"), [shown, chosen], () => (rows.length ? shown.map(entry) : [element("p", "hint", say("empty"))]));
  const row = current();
  document.body.classList.toggle("reading", Boolean(row));
  byId("conversation").hidden = !row;
  byId("nothing").hidden = Boolean(row);
  if (!row) return;
  byId("heading").textContent = `${reasonOf(row)} · ${stateOf(row)}`;
  byId("take").textContent = say(heldByOther(row) ? "takeOver" : "take");
  byId("take").hidden = row.state === "taken" && !heldByOther(row);
  byId("close").disabled = heldByOther(row);
}

function raiseAlarms() {
  const alarms = rows.filter((row) => row.urgent && row.state !== "taken");
  document.title = (alarms.length ? `(${alarms.length}) ${say("urgent")} · ` : "") + say("desk");
  // A browser stays mute until the page has been touched, so an alarm waits for that.
  if (!speaker) return;
  const fresh = rows.filter((row) => row.urgent && !heard.has(`${row.id} ${row.raised}`));
  for (const row of fresh) heard.add(`${row.id} ${row.raised}`);
  for (const delay of fresh.length ? [0, 0.4, 0.8] : []) {
    const tone = new OscillatorNode(speaker, { frequency: 880 });
    tone.connect(speaker.destination);
    tone.start(speaker.currentTime + delay);
    tone.stop(speaker.currentTime + delay + 0.2);
  }
}

async function showConversation() {
  const id = current()?.id;
  if (!id) return true;
  const { data } = await call(`/api/conversation?${new URLSearchParams({ id })}`);
  if (data && id === chosen) {
    const list = byId("messages");
    if (draw(list, data.messages, () => bubbles(data.messages, "user"))) list.scrollTop = list.scrollHeight;
    const line = (r) => element("div", "", `${clock(r.time)} ${r.operator} ${say(r.action)}`);
    draw(byId("record"), data.record, () => data.record.map(line));
  }
  return Boolean(data);
}

async function refresh() {
  const { status, data } = await call("/api/queue");
  if (status === 401) {
    [me, rows] = [null, []];
    draw(byId("messages"), null, () => []);
  } else if (data) {
    if (byId("me").textContent !== data.me) {
      choose(null);
      drafts.clear();
    }
    ({ me, rows } = data);
    byId("me").textContent = me;
  }
  byId("sign-in").hidden = status !== 401;
  byId("work").hidden = byId("account").hidden = !me;
  showQueue();
  raiseAlarms();
  const whole = status === 401 || (data && (await showConversation()));
  byId("connection").textContent = whole ? "" : say("offline");
}

async function act(move, more = {}) {
  const { status, data } = await call(`/api/conversation/${move}`, { id: chosen, ...more });
  byId("problem").textContent = data ? "" : say(status === 409 ? "status409" : "notDone");
  refresh();
  return data;
}

byId("take").onclick = async () => {
  const row = current();
  if (await act("take", { instead_of: heldByOther(row) ? row.operator : null })) byId("text").focus();
};
byId("close").onclick = async () => (await act("close")) && choose(null);
byId("back").onclick = () => choose(null);
byId("compose").onsubmit = async (event) => {
  event.preventDefault();
  const [id, text] = [chosen, byId("text").value];
  byId("send").disabled = true;
  const sent = await act("reply", { text });
  byId("send").disabled = false;
  if (!sent) return;
  if (id !== chosen) drafts.delete(id);
  else if (byId("text").value.startsWith(text)) byId("text").value = byId("text").value.slice(text.length);
};
onSignIn(async () => {
  await refresh();
  document.querySelector(".row")?.focus();
});
byId("sign-out").onclick = () => call("/api/session", undefined, "DELETE").then(refresh);
for (const touch of ["click", "keydown"]) addEventListener(touch, () => (speaker ??= new AudioContext()));
keepCalling(refresh);
