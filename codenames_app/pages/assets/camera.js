// A button that opens a phone's camera for the file field beside it. Streamlit's own camera needs
// HTTPS, which a table's laptop lacks, and takes small pictures.
export default function ({ parentElement }) {
  if (parentElement.querySelector("button") || !matchMedia("(pointer: coarse)").matches) return;
  const button = document.createElement("button");
  button.className = "cn-camera";
  button.textContent = "Open the camera";
  button.onclick = () => {
    const field = button.closest('[class*="st-key-picture-"]').querySelector('input[type="file"]');
    const accepted = field.accept;
    field.accept = "image/*";
    field.setAttribute("capture", "environment");
    field.click();
    // The field's own button must still offer the gallery.
    setTimeout(() => {
      field.accept = accepted;
      field.removeAttribute("capture");
    }, 1000);
  };
  parentElement.append(button);
}
