// The button beside a chart's title. The chart is the nearest one around it.

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button");
  button.ariaLabel = `Save picture: ${data.title}`;
  button.onclick = async () => {
    let box = parentElement.host;
    while (box && !box.querySelector(".vega-embed svg.marks")) box = box.parentElement;
    const chart = box.querySelector(".vega-embed svg.marks");
    // On a narrow screen a legend can reach past the chart's edge, and the picture needs all of it.
    const [drawn, whole] = [chart.getBBox(), chart.cloneNode(true)];
    const [width, height] = [Math.max(chart.width.baseVal.value, drawn.x + drawn.width + 4), chart.height.baseVal.value];
    whole.setAttribute("width", width);
    whole.setAttribute("viewBox", `0 0 ${width} ${height}`);
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(whole))}`;
    await image.decode();
    savePicture(button, data, Math.max(width, 420), height, (context) => context.drawImage(image, 0, 0, width, height));
  };
}
