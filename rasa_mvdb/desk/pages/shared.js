import { say } from "./words.js";

export const byId = (id) => document.getElementById(id);

// Strings become text nodes, so what people write stays text.
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (className, onclick, ...children) =>
  Object.assign(element("button", className, ...children), { type: "button", onclick });

// A status of 0 is no answer at all.
export async function call(url, body, method = body ? "POST" : "GET") {
  const headers = { "Content-Type": "application/json" };
  try {
    const signal = AbortSignal.timeout(20000);
    const response = await fetch(url, { method, headers, signal, body: JSON.stringify(body) });
    return { status: response.status, data: response.ok ? await response.json() : null };
  } catch {
    return { status: 0, data: null };
  }
}

// Redraws only on a change, and keeps the keyboard's place.
export function draw(parent, data, make) {
  const drawn = JSON.stringify(data);
  if (parent.drawn === drawn) return false;
  parent.drawn = drawn;
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...make());
  if (focused) [...parent.querySelectorAll("[data-key]")].find((n) => n.dataset.key === focused)?.focus();
  return true;
}

export const clock = (time) => new Date(time * 1000).toLocaleTimeString([], { timeStyle: "short" });

export const bubble = (from, speaker, text) =>
  element("li", from, element("small", "", speaker), element("p", "", text));

// A pressed button is shown by its title, and not its payload.
export function bubbles(messages, patient) {
  const titles = new Map(messages.flatMap((m) => m.buttons.map((b) => [b.payload, b.title])));
  return messages.map(({ from, time, text }) =>
    bubble(from, `${say(from === "user" ? patient : from)} ${clock(time)}`, titles.get(text) ?? text),
  );
}

export function keepCalling(refresh) {
  refresh().finally(() => setTimeout(keepCalling, 1000, refresh));
}

export function onSignIn(then) {
  byId("sign-in").onsubmit = async (event) => {
    event.preventDefault();
    const { status, data } = await call("/api/session", Object.fromEntries(new FormData(event.target)));
    byId("refusal").textContent = data ? "" : say([401, 429].includes(status) ? `status${status}` : "offline");
    if (!data) return;
    event.target.reset();
    then();
  };
}
