import { button, byId, call, element, onSignIn } from "./shared.js";
import { say } from "./words.js";

let items = [];
let alone = false;
let keys = new Map();
let busy = false;

const label = (intent) => ask("/label", { text: items[0].text, intent, alone: alone ? "yes" : "" });

function show(state) {
  ({ items } = state);
  const [first, ...alike] = items;
  const title = (name) => [name, state.intents[name]].filter(Boolean).join(" · ");
  const did = first && (first.urgent ? say("urgent") : (first.answer ?? say("rejected")));
  byId("done").textContent = `${say("labelled")}${state.done}`;
  byId("asked").replaceChildren(
    ...[
      first?.before && element("p", "hint", first.before),
      element("p", "asked", first?.text ?? say("allDone")),
      ...(alone ? [] : alike).map((item) => element("p", "alike", item.text)),
      first && element("small", "", `${say("botDid")}${did} · ×${first.times}`),
    ].filter(Boolean),
  );
  const toggle = () => {
    alone = !alone;
    show(state);
  };
  const choices = !first ? [] : [
    ...first.likeliest.map((name, place) => [`${place + 1}`, title(name), () => label(name)]),
    ["o", say("offTopic"), () => label("out_of_scope")],
    ["e", say("urgent"), () => label("(emergency)")],
    ["s", say("skip"), () => label("(skip)")],
    ["n", say("otherIntent"), () => byId("text").focus()],
    ...(alike.length ? [["x", say(alone ? "together" : "alone"), toggle]] : []),
  ];
  choices.push(["u", say("undo"), () => ask("/undo", {})]);
  keys = new Map(choices.map(([key, , press]) => [key, press]));
  byId("choices").replaceChildren(
    ...choices.map(([key, words, press]) => button(/\d/.test(key) ? "wide" : "", press, element("kbd", "", key), words)),
  );
  byId("intents").replaceChildren(...Object.keys(state.intents).map((name) => new Option(title(name), name)));
  byId("compose").hidden = !first;
}

async function ask(path, body) {
  if (busy) return;
  busy = true;
  const { status, data } = await call(`/api/review${path}`, body);
  busy = false;
  if (status === 409) return ask("");
  byId("sign-in").hidden = status !== 401;
  byId("review").hidden = status === 401;
  byId("problem").textContent = data ? "" : say(status === 400 ? "badName" : "notDone");
  if (!data) return;
  alone = false;
  byId("compose").reset();
  document.activeElement.blur();
  show(data);
}

addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("text").blur();
  if (event.target.matches("input") || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!keys.has(event.key)) return;
  event.preventDefault();
  keys.get(event.key)();
});
byId("text").placeholder = say("otherIntent");
byId("compose").onsubmit = (event) => {
  event.preventDefault();
  label(byId("text").value.trim());
};
onSignIn(() => ask(""));
ask("");
