// The visible text whose contrast with what lies behind it is below WCAG's 4.5 to 1.
() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const paint = (colour, opacity) => {
    Object.assign(pen, { fillStyle: colour, globalAlpha: opacity }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) => {
      const value = byte / 255;
      return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
    });
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const faint = [];
  for (const element of document.querySelectorAll(".stMain *")) {
    const own = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
    const text = own.map((node) => node.data).join("").trim();
    const shown = element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    // A slider's value is drawn above its thumb, and not on it.
    if (!text || !shown || element.closest(":disabled, [data-testid=stSliderThumbValue]")) continue;
    const layers = [];
    for (let one = element; one; one = one.parentElement) layers.unshift(getComputedStyle(one));
    let behind = paint("white", 1);
    let opacity = 1;
    for (const style of layers) behind = paint(style.backgroundColor, (opacity *= style.opacity));
    const ink = paint(layers.at(-1).color, opacity);
    const ratio = Math.max(ink / behind, behind / ink);
    if (ratio < 4.5) faint.push(`${text}: ${ratio.toFixed(1)}`);
  }
  return faint;
}
