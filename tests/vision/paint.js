// Paints a Sudoku app's screen on a canvas, and returns it as a data URL.
(options) => {
  const o = {
    page: [900, 700],
    at: [60, 90],
    size: [500, 500],
    side: 9,
    box: [3, 3],
    look: "lines",
    ground: "#fff",
    paper: "#fff",
    shade: "#e2ebf3",
    thin: "#bfc6d4",
    bold: "#344861",
    given: "#344861",
    entry: "#325aaf",
    wrong: "#e55c6c",
    note: "#6e7c8c",
    family: 0,
    weight: 400,
    // The weight of the entries, and the paper under the givens, where those set the two apart.
    entryWeight: 0,
    givenPaper: "",
    height: 0.5,
    // Where the middle of a digit stands in its cell, and how many pixels the lines are thicker than usual.
    place: [0.5, 0.5],
    thicker: 0,
    // How far apart the notes stand, in cells.
    noteStep: 0.3,
    givens: "",
    digits: "",
    notes: [],
    mistakes: [],
    extras: [],
    cages: [],
    // A jigsaw's label for each cell. Its pieces get walls, or else these colours.
    regions: "",
    regionColours: [],
    // The cells of an extra region or a diagonal, and their paper.
    shaded: [],
    shading: "#d5d5d5",
    // How each of the digits 1 to 16 is printed.
    symbols: [..."123456789ABCDEFG"],
    // What is printed in place of a cage's sum, by its first cell.
    sums: {},
    dashes: [4, 3],
    fills: [],
    // A grey shape behind each of these cells: its side in cells, and how round its corners are.
    shapes: { cells: [], size: 0.8, radius: 0 },
    // What is printed outside the grid, beside each row or column.
    outside: { top: [], left: [], bottom: [], right: [] },
    jpeg: 0,
    ...options,
  };
  const canvas = Object.assign(document.createElement("canvas"), { width: o.page[0], height: o.page[1] });
  const g = canvas.getContext("2d");

  // None of these was in the model's training. The second row stands in on macOS and Windows.
  const families = ["Karla", "Oxygen-Sans", "Caladea", "B612", "Avenir", "Palatino", "Segoe UI", "Cambria"];
  const width = (family) => {
    g.font = `40px "${family}", monospace`;
    return g.measureText("illegible 123").width;
  };
  const present = families.filter((family) => width(family) !== width("no such font"));
  if (present.length === 0) throw new Error("the test fonts are missing: `make test` installs them");
  const family = present[o.family % present.length];

  const [w, h] = o.size.map((length) => length / o.side);
  const has = (extra) => o.extras.includes(extra);
  const cells = [...Array(o.side * o.side).keys()].map((i) => [i, (i % o.side) * w, Math.floor(i / o.side) * h]);
  const rect = (colour, x, y, across, down, radius = 0) => {
    g.fillStyle = colour;
    g.beginPath();
    g.roundRect(x, y, across, down, radius);
    g.fill();
  };
  const line = (colour, thickness, points, dashes = []) => {
    Object.assign(g, { strokeStyle: colour, lineWidth: thickness });
    g.setLineDash(dashes);
    g.beginPath();
    for (const [x, y] of points) g.lineTo(x, y);
    g.stroke();
  };
  const text = (colour, words, x, y, height, weight = o.weight) => {
    g.font = `${weight} 100px "${family}"`;
    const size = (100 * height) / g.measureText("8").actualBoundingBoxAscent;
    Object.assign(g, { font: `${weight} ${size}px "${family}"`, fillStyle: colour, textAlign: "center" });
    g.fillText(words, x, y + height / 2);
  };

  const isGiven = (i) => /[1-9A-G]/.test(o.givens[i] ?? "");
  const paperOf = (i) => {
    if (o.shaded.includes(i)) return o.shading;
    if (o.regionColours.length) return o.regionColours[Number.parseInt(o.regions[i], 17) - 1];
    if (o.givenPaper) return isGiven(i) ? o.givenPaper : o.paper;
    return i % o.side === 4 || Math.floor(i / o.side) === 1 ? o.shade : o.paper;
  };
  const paintCells = () => {
    for (const [i, x, y] of cells) {
      const colour = has("lit fives") && o.digits[i] === "5" ? "#c3d7ea" : paperOf(i);
      if (o.look === "tiles") rect(colour, x + w * 0.06, y + h * 0.06, w * 0.88, h * 0.88, w * 0.12);
      else if (o.look === "beads") rect(colour, x + w * 0.05, y + h * 0.05, w * 0.9, h * 0.9, w);
      else if (o.look !== "discs") rect(colour, x, y, w + 1, h + 1);
      else if (isGiven(i)) rect(o.shade, x + w * 0.08, y + h * 0.08, w * 0.84, h * 0.84, w);
    }
  };
  const paintRaggedLine = (way, n, thickness) => {
    const steps = [0, 1, 1, -1, -1, 0, 1, -1, -1];
    const points = steps.flatMap((step, along) => [along, along + 1].map((end) => [end * w, (n + step) * h]));
    line(
      o.thin,
      thickness / 2,
      [0, o.size[0]].map((end) => (way ? [n * w + 0.5, end] : [end, n * h + 0.5])),
    );
    line(o.bold, thickness, way ? points.map((point) => point.reverse()) : points);
  };
  const paintLines = (isBold) => {
    const thickness = (Math.max(1, Math.round(w / 50)) + o.thicker) * (isBold ? 2 : 1);
    for (let n = 0; n <= o.side; n++) {
      if (n % o.side === 0 && (has("no border") || o.look === "discs")) continue;
      for (const way of [0, 1].filter((way) => (n % (o.regions ? o.side : o.box[way]) === 0) === isBold)) {
        const at = Math.round(n * [h, w][way]) + (thickness % 2) / 2;
        const ends = [0, o.size[way]].map((along) => (way ? [at, along] : [along, at]));
        const dashes = isBold ? [] : ({ dotted: [2, 2], discs: [0, w * 0.21, w * 0.58, w * 0.21] }[o.look] ?? []);
        const isRagged = has("jigsaw") && isBold && n % o.side !== 0;
        if (isRagged) paintRaggedLine(way, n, thickness);
        else if (isBold || o.look !== "boxes") line(isBold ? o.bold : o.thin, thickness, ends, dashes);
      }
    }
  };
  const paintWalls = () => {
    for (const [i, x, y] of o.regions && !o.regionColours.length ? cells : []) {
      const corner = [x + w, y + h];
      if ((i + 1) % o.side && o.regions[i] !== o.regions[i + 1]) line(o.bold, 3, [[x + w, y], corner]);
      if (o.regions[i] !== o.regions[i + o.side]) line(o.bold, 3, [[x, y + h], corner]);
    }
  };
  const cageAt = (column, row) => o.cages.find((cage) => cage.cells.includes(`r${row + 1}c${column + 1}`));
  const sides = [-1, 1].flatMap((out) => [
    [out, 0],
    [0, out],
  ]);
  const paintFills = () => {
    for (const cage of o.fills.length ? o.cages : []) {
      const own = cells.filter(([i]) => cageAt(i % 9, Math.floor(i / 9)) === cage);
      const near = own.flatMap(([i]) => sides.map(([x, y]) => cageAt((i % 9) + x, Math.floor(i / 9) + y)?.fill));
      cage.fill = o.fills.find((fill) => !near.includes(fill));
      for (const [, x, y] of own) rect(cage.fill, x, y, w + 1, h + 1);
    }
  };
  const paintCages = () => {
    for (const [i, x, y] of o.cages.length ? cells : []) {
      const [column, row] = [i % 9, Math.floor(i / 9)];
      const cage = cageAt(column, row);
      if (!cage) continue;
      const reach = (across, down) => (cageAt(column + across, row + down) === cage ? 0.5 : 0.41);
      for (const [across, down] of sides.filter((side) => o.dashes && reach(...side) < 0.5)) {
        const end = (way) => {
          const along = way * reach(way * Math.abs(down), way * Math.abs(across));
          return [x + w * (0.5 + (across * 0.41 || along)), y + h * (0.5 + (down * 0.41 || along))];
        };
        line(o.given, 1, [end(-1), end(1)], o.dashes);
      }
      if (cage.cells[0] !== `r${row + 1}c${column + 1}`) continue;
      rect(cage.fill ?? paperOf(i), x + w * 0.05, y + h * 0.05, w * 0.3, h * 0.23);
      text(
        o.given,
        `${o.sums[cage.cells[0]] ?? cage.sum}`,
        x + w * (cage.sum > 9 ? 0.2 : 0.15),
        y + h * 0.16,
        h * 0.16,
      );
    }
  };
  const paintDigits = () => {
    const unit = Math.min(w, h);
    for (const [i, x, y] of cells) {
      const colour = o.mistakes.includes(i) ? o.wrong : isGiven(i) ? o.given : o.entry;
      const digit =
        o.digits[i] === "." ? (has("zeros") ? "0" : "") : (o.symbols[Number.parseInt(o.digits[i], 17) - 1] ?? "");
      text(
        colour,
        digit,
        x + w * o.place[0],
        y + h * o.place[1],
        unit * o.height,
        (!isGiven(i) && o.entryWeight) || o.weight,
      );
      const ghost = o.givens[80 - i];
      if (has("show-through") && !digit && ghost !== ".")
        text("#e4e4e4", ghost, x + w * 0.55, y + h * 0.46, unit * o.height);
      for (const [place, note] of [...(o.notes[i] ?? "")].entries()) {
        if (has("notes in a row")) {
          text(o.note, note, x + w * (0.2 + 0.19 * place), y + h * 0.22, unit * 0.18);
          continue;
        }
        const [column, row] = [(note - 1) % 3, Math.floor((note - 1) / 3)];
        const down = has("number pad") ? 2 - row : row;
        const first = 0.5 - o.noteStep;
        const [left, top, step, height] = o.cages.length ? [0.28, 0.39, 0.2, 0.13] : [first, first, o.noteStep, 0.18];
        const [ink, weight] = has("bold note 3") && note === "3" ? ["#000", 700] : [o.note, o.weight];
        text(ink, note, x + w * (left + step * column), y + h * (top + step * down), unit * height, weight);
      }
    }
  };
  const paintShapes = () => {
    const { size, radius } = o.shapes;
    for (const [, x, y] of o.shapes.cells.map((i) => cells[i]))
      rect("#ddd", x + (w * (1 - size)) / 2, y + (h * (1 - size)) / 2, w * size, h * size, w * radius);
  };
  const paintOutside = () => {
    for (const [side, labels] of Object.entries(o.outside)) {
      for (const [n, label] of labels.entries()) {
        const [x, y] = { top: [n, -0.85], left: [-0.9, n], bottom: [n, 8.85], right: [8.9, n] }[side];
        text(o.given, `${label}`, (x + 0.5) * w, (y + 0.5) * h, h * 0.3);
      }
    }
  };
  const paintExtras = () => {
    const [, x, y] = cells[Math.max(0, o.digits.indexOf("."))];
    if (has("caret")) rect(o.given, Math.round(x + w / 2), y + h * 0.18, 1, h * 0.64);
    if (has("block cursor")) rect(o.given, x + w * 0.35, y + h * 0.2, w * 0.3, h * 0.6);
    if (has("diagonals")) {
      for (const top of [0, 1])
        line(
          "#999",
          1.5,
          [0, 1].map((end) => [Math.abs(top - end) * o.size[0], end * o.size[1]]),
        );
    }
    for (const [i, x, y] of cells.filter(([i]) => has("cages") && (i % 9) % 3 === 0)) {
      g.setLineDash([4, 3]);
      Object.assign(g, { strokeStyle: o.given, lineWidth: 1 });
      g.strokeRect(x + w * 0.09, y + h * 0.09, w * 2.82, h * 0.82);
      rect(o.paper, x + w * 0.05, y + h * 0.05, w * 0.3, h * 0.24);
      text(o.given, `${6 + (i % 17)}`, x + w * 0.2, y + h * 0.17, h * 0.17);
    }
    if (has("keypad")) {
      for (let n = 0; n < 9; n++) {
        rect(o.shade, (n + 0.04) * w, 9.1 * h, w * 0.92, h * 0.9);
        text(o.entry, `${n + 1}`, (n + 0.5) * w, 9.55 * h, h * 0.5);
      }
    }
    if (has("tip")) {
      rect("#325aaf", w * 0.2, h * 7.1, w * 8.6, h * 1.7, 6);
      text("#fff", "Pick a cell, then a number", w * 4.5, h * 7.95, h * 0.25);
    }
    if (has("blank dialog")) rect(o.paper, w * 2.05, h * 2.05, w * 2.9, h * 1.9);
  };

  rect(o.ground, 0, 0, ...o.page);
  g.translate(...o.at);
  if (!o.outside.top?.length) text(o.given, "Medium   Mistakes: 0/3   04:17", o.size[0] / 2, -h * 0.6, h * 0.25);
  paintCells();
  paintFills();
  if (!["tiles", "beads"].includes(o.look)) for (const isBold of [false, true]) paintLines(isBold);
  paintWalls();
  paintShapes();
  paintOutside();
  paintCages();
  paintDigits();
  paintExtras();
  return o.jpeg ? canvas.toDataURL("image/jpeg", o.jpeg) : canvas.toDataURL();
};
