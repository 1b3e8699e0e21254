// The race as bars: each conference's picks, the cut line, and the first players out.

const [ROW, WIDTH, GAP] = [27, 520, 36]; // In a saved picture.

function playerRow(player) {
  const bar = element("span", "bar");
  bar.style.cssText = `--share: ${100 * player.probability}%; --colour: ${player.colour}`;
  const button = element("button", "", bar, element("span", "chance", player.chance), element("span", "moved", player.moved));
  const reasons = element("p", "reasons", player.reasons);
  button.append(element("span", "spoken", ` ${player.name}. Show the reasons`));
  const show = (isOpen) => Object.assign(reasons, { hidden: !isOpen }) && (button.ariaExpanded = isOpen);
  button.onclick = () => show(reasons.hidden);
  show(false);
  const who = element("span", "who", linkTo(player.link, player.name), element("small", "", player.details));
  return element("div", "player", who, button, reasons);
}

function poolColumn({ name, players, picks }) {
  const rows = players.map(playerRow);
  if (picks && picks < rows.length) rows.splice(picks, 0, element("p", "cut", "Just left out"));
  return element("div", "", element("h3", "", name), ...rows);
}

function paintPool(context, style, { name, players, picks }, left) {
  // A long name is squeezed into its room, so that no bar covers it.
  const write = (text, x, y, font, textAlign = "left", room = WIDTH) => {
    Object.assign(context, { font: `${font} ${style.fontFamily}`, fillStyle: style.color, textAlign });
    context.fillText(text, left + x, y, room);
    return Math.min(room, context.measureText(text).width);
  };
  write(name, 0, 20, "700 18px");
  players.forEach((player, place) => {
    const y = ROW * (place + 1) + (picks && place >= picks ? 22 : 0);
    if (picks && place === picks) {
      for (let x = 0; x < WIDTH; x += 10) context.fillRect(left + x, y - 18, 6, 2);
      write("Just left out", 0, y - 2, "600 12px");
    }
    write(player.details, write(player.name, 0, y + 18, "600 15px", "left", 210) + 6, y + 18, "12px");
    context.fillStyle = player.colour;
    context.fillRect(left + 275, y + 5, 150 * player.probability, 16);
    write(player.chance, 474, y + 18, "600 15px", "right");
    write(player.moved, WIDTH, y + 18, "13px", "right");
  });
}

export default function ({ parentElement, data }) {
  const { pools, key, about } = data;
  parentElement.querySelector(".pools").replaceChildren(...pools.map(poolColumn));
  parentElement.querySelector(".foot span").textContent = `Click a bar for the reasons. ${key}`;
  const save = parentElement.querySelector(".foot button");
  save.onclick = () => {
    const height = ROW * (Math.max(...pools.map((pool) => pool.players.length)) + 2);
    savePicture(save, { ...about, credit: `${key} ${about.credit}` }, pools.length * (WIDTH + GAP) - GAP, height, (context, style) => {
      pools.forEach((pool, place) => paintPool(context, style, pool, place * (WIDTH + GAP)));
    });
  };
}
