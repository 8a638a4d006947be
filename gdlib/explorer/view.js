// Picks the frames that the sliders point at, maps them to pixels and draws them.
// Every number comes from Python; marks.py describes the format.

const SCALES = { linear: (v) => v, log: (v) => Math.log10(Math.max(v, 1e-38)), asinh: Math.asinh };
const SYMBOLS = { o: "●", s: "■", "^": "▲" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FAR = 5000; // pixels; a canvas slows down or gives up on lines much longer than this

const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const bytes = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

function add(parent, tag, className, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

function setText(element, text) {
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.data !== text) node.data = text; // far cheaper than replacing the node
}

function format(value) {
  if (!(Math.abs(value) < 1e29)) return Number.isNaN(value) ? "NaN" : value < 0 ? "−∞" : "∞";
  const size = Math.abs(value);
  if (Number.isInteger(value) && size < 1e6) return String(value).replace("-", "−");
  const plain = size >= 1e-4 && size < 1e6;
  const text = !plain ? value.toExponential(2) : size < 1000 ? value.toPrecision(4) : value.toFixed(0);
  return text.replaceAll("-", "−");
}

// A packed table, as its index and a function that gives one frame's marks.
function unpack({ index, numbers }) {
  if (!index) return { marks: () => undefined };
  const { frames, styles, handles } = JSON.parse(new TextDecoder().decode(bytes(index)));
  const floats = new Float32Array(bytes(numbers).slice().buffer);
  const array = ([at, size, width]) => Object.assign(floats.subarray(at, at + size), { width });
  const mark = ([kind, panel, data, style, text]) => ({ kind, panel, data: data.map(array), style: styles[style], text });
  const made = {};
  return { handles, marks: (key) => (made[key] ??= frames[key]?.map(mark)) };
}

// Where `time`, from 0 to 1, falls among `count` rows.
function among(count, time) {
  const at = time * (count - 1);
  return Math.abs(at - Math.round(at)) < 1e-9 ? Math.round(at) : at;
}

// An array's values at a time. During playback they glide from row to row.
function rowAt(array, time, glide) {
  const { width } = array;
  if (!width) return array;
  const last = array.length / width - 1;
  const step = among(last + 1, time);
  const row = Math.floor(step);
  const now = array.subarray(row * width, (row + 1) * width);
  const share = glide ? step - row : 0;
  return share ? now.map((v, i) => v + share * (array[(row + 1) * width + i] - v)) : now;
}

function trace(pen, points) {
  let previous = null;
  for (const point of points) {
    const [x, y] = point;
    const reach = Math.max(Math.abs(x), Math.abs(y));
    if (reach < FAR) pen[previous ? "lineTo" : "moveTo"](x, y);
    else if (previous && reach < Infinity) {
      const [px, py] = previous; // far outside: head that way, and stop
      pen.lineTo(px + ((x - px) * FAR) / reach, py + ((y - py) * FAR) / reach);
    }
    previous = reach < FAR ? point : null;
  }
}

function stroke(pen, points, style) {
  if (!style.width) return;
  pen.beginPath();
  trace(pen, points);
  pen.lineWidth = style.width;
  if (style.dashed) pen.setLineDash([3 * style.width, 2 * style.width]);
  pen.stroke();
  if (style.dashed) pen.setLineDash([]);
}

function markers(pen, points, marker, size) {
  if (!marker) return;
  const r = size / 2;
  let [lastX, lastY] = [NaN, NaN];
  pen.lineWidth = 2;
  for (const [x, y] of points) {
    if (!(Math.abs(x) + Math.abs(y) < FAR) || Math.hypot(x - lastX, y - lastY) < 0.5) continue;
    [lastX, lastY] = [x, y];
    pen.beginPath();
    if (marker === "s") pen.rect(x - r, y - r, size, size);
    else if (marker === "^") trace(pen, [[x, y - 1.2 * r], [x + 1.1 * r, y + r], [x - 1.1 * r, y + r]]);
    else if (marker === "x") trace(pen, [[x - r, y - r], [x + r, y + r], [], [x - r, y + r], [x + r, y - r]]);
    else pen.arc(x, y, r, 0, 2 * Math.PI);
    pen[marker === "x" || marker === "ring" ? "stroke" : "fill"]();
  }
}

const PAINTERS = {
  line(pen, points, { style }) {
    stroke(pen, points, style);
    markers(pen, points, style.marker, style.size);
  },
  trail(pen, points, mark, { time, glide }) {
    const step = among(points.length, time);
    const shown = points.slice(0, Math.floor(step) + 1);
    const [from, to] = [shown.at(-1), points[shown.length]];
    const head = glide && step % 1 ? from.map((v, i) => v + (step % 1) * (to[i] - v)) : from;
    stroke(pen, [...shown, head], mark.style);
    markers(pen, shown, mark.style.marker, mark.style.size);
    markers(pen, [head], mark.style.marker || "o", mark.style.size + 5);
  },
  area(pen, points) {
    pen.beginPath();
    trace(pen, points.map((point) => point.map((v) => clamp(v, 1 - FAR, FAR - 1))));
    pen.fill();
  },
  arrow(pen, [[x0, y0], [x, y]], { style }) {
    const angle = Math.atan2(y - y0, x - x0);
    const size = Math.min(11, Math.hypot(x - x0, y - y0));
    const back = (turn) => [x - size * Math.cos(angle + turn), y - size * Math.sin(angle + turn)];
    stroke(pen, [[x0, y0], back(0)], style);
    PAINTERS.area(pen, [[x, y], back(0.45), back(-0.45)]);
  },
  stems(pen, points, { style }, _, [[x0, y0], [x1, y1]]) {
    stroke(pen, points.flatMap(([x, y]) => [[x, y], [x, y0 + ((x - x0) / (x1 - x0)) * (y1 - y0)], []]), style);
  },
  label(pen, [[x, y]], { text }) {
    pen.fillText(text, x, y);
  },
};

// One panel: its slice of the backdrop, its labels, and a canvas over them.
function makePanel(parent, spec, position, scene, backdrop) {
  const { width, height, left, top, side } = scene.geometry;
  const element = add(parent, "div", `gd-panel gd-${spec.name}`);
  Object.assign(element.style, {
    aspectRatio: `${width} / ${height}`,
    backgroundImage: `url(${backdrop})`,
    backgroundSize: `${100 * scene.panels.length}% 100%`,
    backgroundPositionX: `${(100 * position) / Math.max(1, scene.panels.length - 1)}%`,
  });
  add(element, "span", "gd-title", spec.title);
  add(element, "span", "gd-across", spec.labels[0]);
  add(element, "span", spec.labels[1].length > 2 ? "gd-up gd-sideways" : "gd-up", spec.labels[1]);
  const canvas = add(element, "canvas", "");
  Object.assign(canvas, { role: "img", ariaLabel: spec.alt });
  const pen = canvas.getContext("2d");

  const share = (limits, scale) => {
    const bend = SCALES[scale];
    const [low, high] = limits.map(bend);
    return (value) => (bend(value) - low) / (high - low);
  };
  const [across, up] = [share(spec.xlim, spec.scales[0]), share(spec.ylim, spec.scales[1])];
  const pixel = (x, y) => [left + side * across(x), top + side * (1 - up(y))];

  // Setting a font makes the browser restyle the page, so it is done here and not in each frame.
  function resize() {
    const wide = Math.round(canvas.getBoundingClientRect().width * devicePixelRatio);
    Object.assign(canvas, { width: wide, height: Math.round((wide * height) / width) });
    Object.assign(pen, { font: "12px sans-serif", textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    pen.scale(wide / width, wide / width);
  }

  function paint(marks, moment) {
    pen.clearRect(0, 0, width, height + 1);
    let camera;
    const seen = (k, x, y, z) => camera[k] * x + camera[k + 1] * y + camera[k + 2] * z + camera[k + 3];
    function place(xs, ys, zs) {
      const points = [];
      for (let i = 0; i < xs.length; i++) {
        points.push(zs ? pixel(seen(0, xs[i], ys[i], zs[i]), seen(4, xs[i], ys[i], zs[i])) : pixel(xs[i], ys[i]));
      }
      return points;
    }
    for (const mark of marks.filter((mark) => mark.panel === spec.name)) {
      const data = mark.data.map((array) => rowAt(array, moment.time, moment.glide && mark.style.marker !== "ring"));
      if (mark.kind === "camera") {
        [camera] = data;
        continue;
      }
      pen.save();
      if (mark.kind !== "label") {
        pen.beginPath();
        pen.rect(left, top, side, side);
        pen.clip();
      }
      Object.assign(pen, { strokeStyle: mark.style.colour, fillStyle: mark.style.colour, globalAlpha: mark.style.opacity });
      const ends = mark.kind === "stems" && place(...data.splice(2));
      PAINTERS[mark.kind](pen, place(...data), mark, moment, ends);
      pen.restore();
    }
  }

  // From pixels back to the axes' units. Panels that can be dragged on are linear.
  const between = ([low, high], share) => low + clamp(share, 0, 1) * (high - low);
  const units = (x, y) => [between(spec.xlim, (x - left) / side), between(spec.ylim, 1 - (y - top) / side)];
  const pointer = (event) => {
    const box = canvas.getBoundingClientRect();
    return [((event.clientX - box.left) * width) / box.width, ((event.clientY - box.top) * height) / box.height];
  };
  return { spec, canvas, resize, paint, pixel, units, pointer };
}

// Gives the ipywidgets sliders spoken names, and leaves PageUp and PageDown to a slide show.
function adoptSliders(box, signal) {
  const name = () => {
    for (const slider of box.querySelectorAll(".widget-slider")) {
      const [handle, label, readout] = [".noUi-handle", "label", ".widget-readout"].map((s) => slider.querySelector(s));
      if (handle) Object.assign(handle, { ariaLabel: label.textContent, ariaValueText: readout.textContent });
    }
  };
  name();
  for (const type of ["focusin", "keyup"]) box.addEventListener(type, name, { signal });
  box.addEventListener("keydown", (event) => {
    if (!event.key.startsWith("Page")) return;
    event.stopPropagation();
    if (!box.parentElement.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
  }, { capture: true, signal });
}

function render({ model, el, signal }) {
  const scene = model.get("scene");
  const backdrop = URL.createObjectURL(new Blob([bytes(scene.backdrop)], { type: "image/png" }));
  const root = add(el, "div", "gd-view");
  const bar = add(root, "div", "gd-bar");
  const buttons = add(bar, "div", "gd-buttons");
  const readouts = add(bar, "div", "gd-readouts");
  const grid = add(root, "div", "gd-panels");
  const notes = Object.assign(add(root, "div", "gd-note"), { role: "status" });
  const hint = add(root, "div", "gd-hint");
  const panels = scene.panels.map((spec, i) => makePanel(grid, spec, i, scene, backdrop));
  grid.style.setProperty("--panels", panels.length);

  const at = (name) => model.get(`at_${name}`) ?? 0;
  const set = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  const lastStep = (scene.stops.step ?? 1) - 1;
  let [table, fresh] = [unpack(model.get("table")), unpack(model.get("fresh"))];
  let frame = 0; // the pending animation frame
  let playing = null; // the clock and the step when playback began
  let dragging = false;
  let help = "";
  let askTimer, lateTimer, playButton;

  function redraw() {
    frame ||= requestAnimationFrame(draw);
  }

  function draw(clock) {
    let step = at("step");
    if (playing) {
      playing.clock ??= clock;
      const duration = clamp(lastStep * 200, 3000, 9000);
      step = Math.min(lastStep, playing.step + ((clock - playing.clock) / duration) * lastStep);
      playing.shown = Math.floor(step);
      if (playing.shown !== at("step")) set("at_step", playing.shown);
      if (step === lastStep) play(false);
    }
    frame = 0;
    if (playing) redraw();

    const frames = scene.layers.map((names, layer) => {
      const key = [layer, ...names.map(at)].join();
      return fresh.marks(key) ?? table.marks(key) ?? [{ kind: "note", text: "Working this one out…" }];
    });
    const marks = frames.flat();
    const time = lastStep && step / lastStep;
    for (const panel of panels) panel.paint(marks, { time, glide: Boolean(playing) });
    write(marks, time);
  }

  function write(marks, time) {
    const rows = marks.filter((mark) => mark.kind === "readout");
    while (readouts.children.length < rows.length) add(add(readouts, "div", ""), "b", "").after(document.createElement("span"));
    [...readouts.children].forEach(({ children: [key, words] }, i) => {
      const { text = "", data = [], style = {} } = rows[i] ?? {};
      const values = data.map((array) => array[Math.floor(among(array.length, time))]);
      key.style.color = style.colour;
      setText(key, SYMBOLS[style.marker] ?? "");
      setText(words, text.replaceAll("{}", (slot) => (values.length ? format(values.shift()) : slot)));
    });
    const [alarms, remarks] = ["alarm", "note"].map((kind) => marks.filter((mark) => mark.kind === kind));
    setText(notes, [...new Set((alarms.length ? alarms : remarks).map((mark) => mark.text))].join(" "));
    notes.classList.toggle("gd-alarm", alarms.length > 0);
  }

  function play(on) {
    playing = on ? { step: at("step") < lastStep ? at("step") : 0 } : null;
    setText(playButton, on ? "Pause" : "Play");
    redraw();
  }

  if (lastStep) {
    const button = (text, label, onclick) => Object.assign(add(buttons, "button", "", text), { onclick, title: label, ariaLabel: label });
    const go = (step) => {
      play(false);
      set("at_step", clamp(step, 0, lastStep));
    };
    playButton = button("Play", "Play or pause", () => play(!playing));
    button("«", "Rewind to the start", () => go(0));
    button("‹", "One step back", () => go(at("step") - 1));
    button("›", "One step on", () => go(at("step") + 1));
  }

  // While the table has gaps and nothing is being dragged, ask the kernel for more of it.
  function askForMore(delay) {
    clearTimeout(askTimer);
    if (!fresh.handles || dragging || scene.offline) return;
    askTimer = setTimeout(() => set("wanted", model.get("wanted") + 1), delay);
  }

  function watchKernel() {
    const answered = JSON.stringify(fresh.handles ?? table.handles) === JSON.stringify(model.get("handles"));
    if (answered) lateTimer = clearTimeout(lateTimer);
    else lateTimer ??= setTimeout(setText, 1000, hint, "Waiting for the kernel, which is busy or stopped. The sliders still work.");
    if (answered) setText(hint, help);
  }

  function allowDragging({ spec: { name, drags, alt }, canvas, pixel, units, pointer }) {
    const turns = drags in scene.stops;
    const words = turns ? "Drag the surface to turn it." : `Click or drag on the ${name === "fit" ? "data" : name} to move the ringed ${drags}.`;
    if (!turns && scene.offline) {
      help = "Moving a ring is off here. It needs a kernel: open the notebook in JupyterLab or Binder. ";
      return;
    }
    help += `${words} `;
    const move = (x, y) => set("handles", { ...model.get("handles"), [drags]: units(x, y) });
    canvas.className = turns ? "gd-turns" : "gd-drags";
    let grip;
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      [dragging, grip] = [true, { x: pointer(event)[0], stop: at(drags) }];
      follow(event);
    };
    function follow(event) {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const [[x, y], count] = [pointer(event), scene.stops[drags]];
      if (!turns) move(x, y);
      else set(`at_${drags}`, (((grip.stop + Math.round(((x - grip.x) * count) / 500)) % count) + count) % count);
    }
    // Raw updates come as the pointer moves; pointermove waits for the next frame.
    canvas.addEventListener("onpointerrawupdate" in canvas ? "pointerrawupdate" : "pointermove", follow);
    canvas.onlostpointercapture = () => {
      dragging = false;
      askForMore(150);
    };
    if (turns) return;
    Object.assign(canvas, { tabIndex: 0, ariaLabel: `${alt}. The arrow keys move the ${drags}.` });
    canvas.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
    canvas.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      event.stopPropagation();
      move(...pixel(...model.get("handles")[drags]).map((v, i) => v + 6 * ARROWS[event.key][i]));
    };
  }

  panels.filter((panel) => panel.spec.drags).forEach(allowDragging);
  for (const name in scene.stops) {
    model.on(`change:at_${name}`, () => {
      if (name === "step" && playing && at("step") !== playing.shown) play(false);
      redraw();
    });
  }
  model.on("change:handles", () => {
    clearTimeout(askTimer);
    watchKernel();
  });
  model.on("change:table", () => (table = unpack(model.get("table"))));
  for (const name of ["table", "fresh"]) {
    model.on(`change:${name}`, () => {
      const before = JSON.stringify(fresh.handles);
      fresh = unpack(model.get("fresh"));
      askForMore(before === JSON.stringify(fresh.handles) ? 0 : 150);
      watchKernel();
      redraw();
    });
  }

  let box;
  function measure() {
    for (const panel of panels) panel.resize();
    if (!box && (box = el.closest(".gd-live"))) adoptSliders(box, signal);
    cancelAnimationFrame(frame);
    draw(performance.now());
  }
  const resizes = new ResizeObserver(measure);
  resizes.observe(grid);
  addEventListener("resize", measure, { signal }); // zooming, or a slide show's own scaling
  watchKernel();
  askForMore(150);

  return () => {
    resizes.disconnect();
    cancelAnimationFrame(frame);
    [askTimer, lateTimer].forEach(clearTimeout);
    URL.revokeObjectURL(backdrop);
  };
}

export default { render };
