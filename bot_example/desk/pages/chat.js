import { call, showMessages, start } from "./shared.js";

async function refresh() {
  const response = await call("/chat");
  if (response) showMessages((await response.json()).messages, send);
}

async function send(text) {
  const sent = await call("/chat", { method: "POST", body: text });
  if (sent) await refresh();
  return sent;
}

start(send, refresh);
