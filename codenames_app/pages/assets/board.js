// The longest gap that systems take for a double click.
const DOUBLE_TAP_MS = 500;

// A move that shifts the page can bring any button under the finger, so the whole page rests.
document.onclick = ({ target }) => {
  if (!target.closest("[class*=st-key-shifts-] button")) return;
  document.body.classList.add("cn-resting");
  setTimeout(() => document.body.classList.remove("cn-resting"), DOUBLE_TAP_MS);
};

// The tappable board. `data.html` is built and escaped in common.py.
export default function ({ data, parentElement, setStateValue }) {
  const holder =
    parentElement.querySelector(".cn-holder") ??
    parentElement.appendChild(Object.assign(document.createElement("div"), { className: "cn-holder" }));
  draw(holder, data.html);

  // The server forgets a phone that was locked for long, and starts again from the address. That
  // holds the taps that it had applied, so only the others are sent again.
  const { session } = data.ledger;
  const send = () => setStateValue("taps", { ...structuredClone(holder.log), at: Date.now() });
  if (holder.log?.session !== session) {
    const taps = holder.log?.taps.slice(holder.applied) ?? [];
    holder.log = { session, id: `${Math.random()}`, taps };
    if (taps.length) send();
  }
  const { log } = holder;
  holder.applied = data.ledger[log.id] ?? 0;
  // Streamlit spends the first press of a button on starting again, so get that done on waking.
  document.onvisibilitychange = () => document.hidden || !holder.isConnected || send();

  const brushes = [...holder.querySelectorAll(".cn-brush")];
  const choose = (name) => {
    holder.brush = name;
    for (const brush of brushes) brush.ariaPressed = brush.value === name;
  };
  holder.brush ??= data.brush;
  choose((brushes.find((brush) => brush.value === holder.brush) ?? brushes[0])?.value ?? "");
  for (const brush of brushes) brush.onclick = () => choose(brush.value);

  // The server can answer between the two halves of a double tap, so only the browser can tell.
  holder.resting ??= new Set();
  const buttons = () => holder.querySelectorAll("button:not(.cn-brush)");
  const rest = (place) => {
    holder.resting.add(place);
    buttons()[place].ariaDisabled = "true";
    setTimeout(() => {
      holder.resting.delete(place);
      buttons()[place]?.removeAttribute("aria-disabled");
    }, DOUBLE_TAP_MS);
  };

  // A field sends what was typed when it is left, and on an iPhone no button makes it so.
  holder.onpointerdown = () => document.activeElement?.closest("input")?.blur();

  const waiting = log.taps.slice(holder.applied).map(([place]) => place);
  const other = holder.querySelector("[data-other-brush]")?.dataset.otherBrush;
  buttons().forEach((button, place) => {
    const tap = (event, brush) => {
      event.preventDefault();
      const sent = button.dataset.stamp ?? brush;
      // Pressing an action again because no answer has come yet is not a second move.
      const [lastPlace, lastSent] = log.taps.slice(holder.applied).at(-1) ?? [];
      const repeated = button.matches(".cn-action") && lastPlace === place && lastSent === sent;
      if (button.ariaDisabled || repeated) return;
      if (button.matches(".cn-card, .cn-action, [data-single]")) rest(place);
      button.classList.add("waiting");
      log.taps.push([place, sent, data.revision]);
      if (holder.querySelector("[data-brush-once]")) choose(brushes[0]?.value ?? "");
      send();
    };
    button.ariaDisabled = holder.resting.has(place) ? "true" : null;
    button.classList.toggle("waiting", waiting.includes(place));
    button.onclick = (event) => tap(event, holder.brush);
    button.oncontextmenu = other ? (event) => tap(event, other) : null;
  });
}

// Everything but the buttons: the grid's own attributes, such as its number of columns.
const shape = (root) => [...root.children].map((part) => part.cloneNode().outerHTML).join();

// The buttons are updated in place: replacing one would lose its focus, or a tap under way.
function draw(holder, html) {
  const next = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const [old, fresh] = [holder, next].map((root) => root.querySelectorAll("button"));
  const alike = old.length === fresh.length && [...old].every((b, i) => b.value === fresh[i].value);
  if (!alike || shape(holder) !== shape(next)) return holder.replaceChildren(next);
  old.forEach((button, place) => {
    for (const name of button.getAttributeNames()) {
      if (!fresh[place].hasAttribute(name)) button.removeAttribute(name);
    }
    for (const { name, value } of fresh[place].attributes) button.setAttribute(name, value);
    if (button.innerHTML !== fresh[place].innerHTML) button.innerHTML = fresh[place].innerHTML;
  });
}
