// The tappable board. `data.html` is built and escaped in common.py.
export default function ({ data, parentElement, setStateValue }) {
  let holder = parentElement.querySelector(".cn-holder");
  if (!holder) {
    holder = parentElement.appendChild(document.createElement("div"));
    holder.className = "cn-holder";
    holder.log = { id: Math.random().toString(36).slice(2), places: [] };
  }
  const { log } = holder;
  const cards = () => [...holder.querySelectorAll(".cn-card")];

  // The buttons are updated in place: replacing one would lose its focus, or a tap under way.
  const next = document.createElement("template");
  next.innerHTML = data.html;
  const fresh = [...next.content.querySelectorAll(".cn-card")];
  if (fresh.length !== cards().length) holder.replaceChildren(next.content);
  const waiting = log.places.slice(data.applied[log.id] ?? 0);

  cards().forEach((card, place) => {
    for (const { name, value } of fresh[place].attributes) card.setAttribute(name, value);
    if (card.innerHTML !== fresh[place].innerHTML) card.innerHTML = fresh[place].innerHTML;
    card.classList.toggle("waiting", waiting.includes(place));
    card.onclick = () => {
      card.classList.add("waiting");
      log.places.push(place);
      setStateValue("taps", { id: log.id, places: [...log.places] });
    };
  });
}
