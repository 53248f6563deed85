// Scrolls the container that it is in into view, each time that `data` changes.
export default function ({ data, parentElement }) {
  if (parentElement.revealed === data) return;
  parentElement.revealed = data;
  if (!data) return;
  const box = parentElement.closest('[class*="st-key-revealed-"]');
  // Its parts are drawn one by one, so it grows for a moment.
  const watcher = new ResizeObserver(() => box.scrollIntoView({ block: "nearest" }));
  watcher.observe(box);
  const stop = () => watcher.disconnect();
  for (const event of ["pointerdown", "wheel", "keydown"]) addEventListener(event, stop, { once: true });
}
