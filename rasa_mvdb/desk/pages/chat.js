import { bubble, bubbles, button, byId, call, draw, keepCalling } from "./shared.js";
import { say } from "./words.js";

let messages = [];
let outgoing = [];

function show() {
  // A poll may see a message before its own request has returned.
  const arrived = (own) => messages.slice(own.after).some((m) => m.from === "user" && m.text === own.text);
  outgoing = outgoing.filter((own) => !arrived(own));
  const list = byId("messages");
  const make = () => {
    const items = bubbles(messages, "you");
    const choices = outgoing.length ? [] : (messages.at(-1)?.buttons ?? []);
    items.at(-1)?.append(...choices.map((b) => button("", () => send(b.payload, b.title), b.title)));
    return [...items, ...outgoing.map(pending)];
  };
  if (draw(list, [messages, outgoing], make)) list.scrollTop = list.scrollHeight;
}

function pending(own) {
  const item = bubble(`user ${own.state}`, say(own.state), own.title);
  if (own.state === "failed") item.append(button("", () => post(own), say("retry")));
  return item;
}

async function post(own) {
  own.state = "sending";
  show();
  byId("text").focus();
  if (!(await call("/chat/messages", { text: own.text })).data) own.state = "failed";
  await refresh();
}

function send(text, title = text) {
  outgoing.push({ text, title, after: messages.length });
  post(outgoing.at(-1));
}

async function refresh() {
  const { data } = await call("/chat/messages");
  byId("connection").textContent = data ? "" : say("offline");
  messages = data ?? messages;
  show();
}

byId("compose").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("text").value.trim();
  event.target.reset();
  if (text) send(text);
};
keepCalling(refresh);
