// Save a drawing as a PNG that can stand alone: with its title, subject, date and source.

function wrapped(context, text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (context.measureText(longer).width > width && lines.at(-1)) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

// `paint` draws within `width` and `height`, in the page's own colours.
function savePicture(host, about, width, height, paint) {
  const style = getComputedStyle(host);
  const [canvas, margin, sharpness] = [document.createElement("canvas"), 24, 2];
  const context = canvas.getContext("2d");
  const lines = (text, size, weight) => {
    context.font = `${weight} ${size}px ${style.fontFamily}`;
    return wrapped(context, text, width).map((line) => ({ line, font: context.font, size }));
  };
  const [above, below] = [[...lines(about.title, 21, 700), ...lines(about.subject, 15, 400)], lines(about.credit, 12, 400)];
  const heightOf = (texts) => texts.reduce((sum, { size }) => sum + 1.4 * size, 8);
  canvas.width = sharpness * (width + 2 * margin);
  canvas.height = sharpness * (heightOf(above) + height + heightOf(below) + 2 * margin);
  context.fillStyle = style.getPropertyValue("--st-background-color");
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(sharpness, sharpness);
  context.translate(margin, margin);
  const write = (texts) => {
    for (const { line, font, size } of texts) {
      Object.assign(context, { font, fillStyle: style.color, textAlign: "left" }).fillText(line, 0, size);
      context.translate(0, 1.4 * size);
    }
    context.translate(0, 8);
  };
  write(above);
  paint(context, style);
  context.translate(0, height + 8);
  write(below);
  canvas.toBlob((file) => {
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: about.file }).click();
  });
}
