// The button beside a chart's title. The chart is the nearest one around it.

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button");
  button.ariaLabel = `Save picture: ${data.title}`;
  button.onclick = async () => {
    let box = parentElement.host;
    while (box && !box.querySelector(".vega-embed svg.marks")) box = box.parentElement;
    const chart = box.querySelector(".vega-embed svg.marks");
    const { width, height } = chart.getBoundingClientRect();
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(chart))}`;
    await image.decode();
    savePicture(button, data, Math.max(width, 420), height, (context) => context.drawImage(image, 0, 0, width, height));
  };
}
