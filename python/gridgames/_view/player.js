// Shows the frames that packing.py packed. It moves named sprites about, and knows no game.

const FRAME_MILLISECONDS = 900;
const GLIDE_MILLISECONDS = 280;
const IS_FRAMED = window !== parent;
// Below this scale the numbers are too small, so the player starts zoomed in. A notebook's pane is
// small too, but is read on a large screen.
const LEAST_SCALE = IS_FRAMED ? 0.55 : 0.8;
const LEAST_ZOOMED_SCALE = 1.2;

const byId = (id) => document.getElementById(id);
const [board, slider, caption] = ["board", "slider", "caption"].map(byId);
const picture = board.firstElementChild;
const area = picture.viewBox.baseVal;

const frames = await unpack(byId("recording").textContent);
const last = frames.length - 1;
const { opensAt, mark } = document.querySelector("main").dataset;
const groups = new Map();
let shownSprites = new Map();
let current = 0;
let timer = null;
let scale = 1;
let chosenZoom = null;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { strings, frames } = await new Response(stream).json();
  return frames.map(([sentence, note, isStop, changes, stride, focus]) => ({
    sentence: strings[sentence],
    note: strings[note],
    isStop,
    stride,
    focus,
    changes: changes.map(([name, art, x, y]) => ({ name: strings[name], art: strings[art], x, y })),
  }));
}

// A frame holds only what changed, so each sprite is as the latest frame to name it left it.
function spritesAt(index) {
  const sprites = new Map();
  for (const frame of frames.slice(0, index + 1)) {
    for (const sprite of frame.changes) sprites.set(sprite.name, sprite);
  }
  return sprites;
}

// A sprite stays in the picture that first showed it. Things on the board glide; marks jump.
function makeGroups() {
  const homes = new Map();
  for (const still of document.querySelectorAll("[data-sprite]")) {
    homes.set(still.dataset.sprite, still.parentNode);
    still.remove();
  }
  for (const name of spritesAt(last).keys()) {
    const group = document.createElementNS(picture.namespaceURI, "g");
    group.dataset.sprite = name;
    group.toggleAttribute("data-glides", !name.startsWith("mark "));
    groups.set(name, (homes.get(name) ?? picture).appendChild(group));
  }
}

function show(wanted) {
  const index = Math.max(0, Math.min(wanted, last));
  const glide = Math.abs(index - current) === 1 ? Math.min(GLIDE_MILLISECONDS, delay()) : 0;
  picture.style.setProperty("--glide", `${glide}ms`);
  const sprites = spritesAt(index);
  for (const [name, group] of groups) {
    if (sprites.get(name) === shownSprites.get(name)) continue;
    const { art, x, y } = sprites.get(name) ?? {};
    // A sprite that appears has nowhere to glide from.
    group.style.transition = group.hasChildNodes() ? "" : "none";
    group.innerHTML = art ?? "";
    if (art) group.style.transform = `translate(${x}px, ${y}px)`;
  }
  shownSprites = sprites;
  tell(frames[index]);
  byId("counter").textContent = `${index} / ${last}`;
  byId("stride").value = "";
  byId("stride").placeholder = frames[index].stride;
  slider.value = current = index;
  follow();
}

function tell({ sentence, note, mark = "" }) {
  byId("mark").textContent = mark;
  document.body.classList.toggle("at-mark", mark !== "");
  byId("sentence").textContent = sentence;
  byId("note").textContent = note;
}

// The caption keeps room for its longest words, so that the buttons stay under the finger.
function reserveRoom() {
  const length = ({ sentence, note, mark = "" }) => sentence.length + note.length + mark.length;
  const longest = [...frames].sort((one, other) => length(other) - length(one)).slice(0, 200);
  caption.style.minHeight = "";
  caption.style.alignSelf = "start";
  const heights = longest.map((frame) => (tell(frame), caption.getBoundingClientRect().height));
  caption.style.minHeight = `${Math.ceil(Math.max(...heights))}px`;
  caption.style.alignSelf = "";
  tell(frames[current]);
  byId("counter").style.width = `${2 * String(last).length + 2.6}ch`;
}

function fit() {
  const whole = Math.min(board.offsetWidth / area.width, board.offsetHeight / area.height);
  const isZoomed = chosenZoom ?? whole < LEAST_SCALE;
  scale = isZoomed ? Math.max(LEAST_ZOOMED_SCALE, 1.6 * whole) : whole;
  picture.style.width = `${Math.floor(area.width * scale)}px`;
  picture.style.height = `${Math.floor(area.height * scale)}px`;
  board.classList.toggle("zoomed", isZoomed);
  byId("zoom").setAttribute("aria-pressed", isZoomed);
  follow();
}

// Scrolls only if the action is near the edge of the view.
function follow() {
  const [x, y] = frames[current].focus;
  const left = (x - area.x) * scale - board.clientWidth / 2;
  const top = (y - area.y) * scale - board.clientHeight / 2;
  if (Math.abs(left - board.scrollLeft) > board.clientWidth / 6) board.scrollLeft = left;
  if (Math.abs(top - board.scrollTop) > board.clientHeight / 6) board.scrollTop = top;
}

function toggleZoom() {
  chosenZoom = !board.classList.contains("zoomed");
  fit();
}

function delay() {
  return FRAME_MILLISECONDS / byId("speed").value;
}

function play() {
  show(current === last ? 0 : current + 1);
  if (current === last) return goTo(last);
  timer = setTimeout(play, delay());
  byId("play").textContent = "Pause";
  // A screen reader could not keep up.
  caption.ariaLive = "off";
  if (frames[current].isStop) keepPlace();
}

function togglePlay() {
  timer === null ? play() : goTo(current);
}

function goTo(index) {
  pauseAt(index);
  keepPlace();
}

function pauseAt(index) {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
  caption.ariaLive = "polite";
  if (index !== current) show(index);
}

function keepPlace() {
  try {
    if (!IS_FRAMED) history.replaceState(null, "", `#move=${current}`);
  } catch {
    // A browser refuses too many changes in a row. A later one will be taken.
  }
}

function placeInAddress() {
  return Number(location.hash.match(/^#move=(\d+)$/)?.[1] ?? opensAt);
}

function stride(direction) {
  let index = current + direction;
  while (frames[index] && !frames[index].isStop) index += direction;
  goTo(index);
}

function goToTypedStride() {
  const typed = byId("stride").value.normalize("NFKC").trim();
  byId("stride").value = "";
  if (!/^\d+$/.test(typed)) return;
  const index = frames.findIndex((frame) => frame.stride >= Number(typed));
  goTo(index < 0 ? last : index);
}

// Letters are known by their place on the keyboard too, since it may be typing another script.
const controls = [
  { button: "play", keys: ["p", "KeyP", " "], act: togglePlay },
  { button: "zoom", keys: ["z", "KeyZ"], act: toggleZoom },
  { button: "back", keys: ["ArrowLeft"], act: () => goTo(current - 1) },
  { button: "forward", keys: ["ArrowRight"], act: () => goTo(current + 1) },
  { button: "stride-back", keys: ["ArrowUp"], act: () => stride(-1) },
  { button: "stride-forward", keys: ["ArrowDown"], act: () => stride(1) },
  { button: "first", keys: ["Home"], act: () => goTo(0) },
  { button: "last", keys: ["End"], act: () => goTo(last) },
  { button: "marked", keys: mark ? ["d", "KeyD"] : [], act: () => goTo(Number(opensAt)) },
];

function press(event) {
  const { key, code, keyCode, altKey, ctrlKey, metaKey, shiftKey } = event;
  const isChord = altKey || ctrlKey || metaKey;
  const isSave = (ctrlKey || metaKey) && code === "KeyS";
  if (IS_FRAMED && (key === "Escape" || isSave || (key === "Enter" && (isChord || shiftKey)))) {
    event.preventDefault();
    const notebookKey = { key, code, keyCode, altKey, ctrlKey, metaKey, shiftKey };
    return parent.postMessage({ notebookKey }, "*");
  }
  const controlOf = (name) => controls.find(({ keys }) => keys.includes(name));
  const control = controlOf(key) ?? controlOf(code);
  if (!control || isChord || (key === " " && event.target.matches("button, select"))) return;
  event.preventDefault();
  control.act();
}

for (const { button, act } of controls) byId(button).addEventListener("click", act);
// Changing the address takes longer than drawing a frame, so that waits for the end of a drag.
slider.addEventListener("input", () => pauseAt(slider.valueAsNumber));
slider.addEventListener("change", keepPlace);
byId("stride").addEventListener("focus", () => goTo(current));
byId("stride").addEventListener("change", goToTypedStride);
byId("stride").addEventListener("keydown", ({ key }) => key === "Enter" && goToTypedStride());
addEventListener("keydown", press);
addEventListener("hashchange", () => goTo(placeInAddress()));
addEventListener("resize", reserveRoom);

frames[opensAt].mark = mark;
byId("marked").hidden = !mark;
slider.max = last;
makeGroups();
reserveRoom();
fit();
show(placeInAddress());
new ResizeObserver(fit).observe(board, { box: "border-box" });
