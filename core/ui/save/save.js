// The button beside a chart's title. The chart is the nearest one around it.

// A picture cannot use the page's font, and the labels can be wider in another.
const ROOM_FOR_LABELS = 24;

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button");
  button.ariaLabel = `Save picture: ${data.title}`;
  button.onclick = async () => {
    let box = parentElement.host;
    while (box && !box.querySelector(".vega-embed svg.marks")) box = box.parentElement;
    const chart = box.querySelector(".vega-embed svg.marks");
    // On a narrow screen a legend can reach past the chart's edge, and the picture needs all of it.
    const [drawn, whole] = [chart.getBBox(), chart.cloneNode(true)];
    const right = Math.max(chart.width.baseVal.value, drawn.x + drawn.width + 4);
    const [width, height] = [ROOM_FOR_LABELS + right, chart.height.baseVal.value];
    whole.setAttribute("width", width);
    whole.setAttribute("viewBox", `${-ROOM_FOR_LABELS} 0 ${width} ${height}`);
    // The copy is outside the page, so it must be told the page's text colour.
    whole.style.color = getComputedStyle(chart).color;
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(whole))}`;
    await image.decode();
    savePicture(button, data, Math.max(width, 420), height, (context) => context.drawImage(image, 0, 0, width, height));
  };
}
