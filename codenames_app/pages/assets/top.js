// Scrolls the page to its top, each time that `data` changes.
export default function ({ data, parentElement }) {
  if (data !== (parentElement.screen ?? data)) document.querySelector(".stMain").scrollTo(0, 0);
  parentElement.screen = data;
}
