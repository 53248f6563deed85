// A link and its Copy button. `navigator.clipboard` needs HTTPS, which a home network lacks.
export default function ({ data: link, parentElement }) {
  parentElement.querySelector("input").value = link;
  const button = parentElement.querySelector("button");
  button.textContent = "Copy";
  button.onclick = () => {
    const field = parentElement.querySelector("input");
    field.select();
    field.setSelectionRange(0, link.length);
    if (document.execCommand("copy")) button.textContent = "Copied";
  };
}
