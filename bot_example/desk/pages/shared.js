// Text only ever enters the page through textContent, so it stays text.
export const byId = (id) => document.getElementById(id);

export function element(tag, className, text, onclick = null) {
  return Object.assign(document.createElement(tag), { className, textContent: text, onclick });
}

// Resolves to the response, or to null once the page has said what went wrong.
export async function call(url, options) {
  const response = await fetch(url, options).catch(() => null);
  const problem = response?.status === 401 ? "没有权限，请重新打开启动时给出的链接。" : "连接失败，请重试。";
  byId("problem").textContent = response?.ok ? "" : problem;
  return response?.ok ? response : null;
}

// Redraws only on a change, so that scrolling and clicks are not disturbed.
export function draw(parent, data, children) {
  const drawn = JSON.stringify(data);
  if (parent.drawn === drawn) return false;
  parent.drawn = drawn;
  parent.replaceChildren(...children);
  return true;
}

export function showMessages(messages, onButton) {
  const titles = new Map(messages.flatMap((m) => m.buttons.map((b) => [b.payload, b.title])));
  const items = messages.map((message) => {
    const item = element("li", message.from, titles.get(message.text) ?? message.text);
    if (onButton && message === messages.at(-1)) {
      item.append(...message.buttons.map((b) => element("button", "", b.title, () => onButton(b.payload))));
    }
    return item;
  });
  if (draw(byId("messages"), messages, items)) items.at(-1)?.scrollIntoView();
}

export function start(send, refresh) {
  const form = document.querySelector("form");
  form.onsubmit = async (event) => {
    event.preventDefault();
    const text = form.text.value;
    form.reset();
    if (!(await send(text))) form.text.value ||= text;
  };
  const poll = () => refresh().finally(() => setTimeout(poll, 1000));
  poll();
}
