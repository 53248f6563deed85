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
  choose((brushes.find((brush) => brush.value === holder.brush) ?? brushes[0])?.value ?? "");
  for (const brush of brushes) brush.onclick = () => choose(brush.value);

  const waiting = log.taps.slice(holder.applied).map(([place]) => place);
  const other = holder.querySelector("[data-other-brush]")?.dataset.otherBrush;
  holder.querySelectorAll("button:not(.cn-brush)").forEach((button, place) => {
    const tap = (event, brush) => {
      event.preventDefault();
      button.classList.add("waiting");
      log.taps.push([place, brush]);
      send();
    };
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
