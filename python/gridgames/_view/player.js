// Shows the frames that packing.py packed. It moves named sprites about, and knows no game.
// The page puts caption.js and zoom.js before this file, in one script.

const FRAME_MILLISECONDS = 900;
const GLIDE_MILLISECONDS = 280;
const IS_FRAMED = window !== parent;

const byId = (id) => document.getElementById(id);
const [slider, strideField, speedMenu] = ["slider", "stride", "speed"].map(byId);

const frames = await unpack(byId("recording").textContent);
const last = frames.length - 1;
const { opensAt, mark } = document.querySelector("main").dataset;
const groups = new Map();
let shownSprites = new Map();
let current = 0;
let timer = null;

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
  picture.append(...rulers);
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
  document.body.classList.toggle("at-mark", Boolean(frames[index].mark));
  byId("counter").textContent = `${index} / ${last}`;
  clearStrideField();
  strideField.placeholder = frames[index].stride;
  slider.value = current = index;
  follow(frames[index].focus);
}

function toggleZoom() {
  chooseZoom(!board.classList.contains("zoomed"));
  keepPlace();
}

function delay() {
  return FRAME_MILLISECONDS / speedMenu.value;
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
  pause();
  if (index !== current) show(index);
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
  caption.ariaLive = "polite";
}

function keepPlace() {
  const zoom = chosenZoom === null ? "" : `&zoom=${Number(chosenZoom)}`;
  try {
    if (!IS_FRAMED) history.replaceState(null, "", `#move=${current}${zoom}`);
  } catch {
    // A browser refuses too many changes in a row. A later one will be taken.
  }
}

function followAddress() {
  const [, move, zoom] = location.hash.match(/^#move=(\d+)(?:&zoom=([01]))?$/) ?? [];
  chooseZoom(zoom ? zoom === "1" : null);
  pause();
  show(Number(move ?? opensAt));
}

function stride(direction) {
  let index = current + direction;
  while (frames[index] && !frames[index].isStop) index += direction;
  goTo(index);
}

function goToTypedStride() {
  const typed = strideField.value.normalize("NFKC").trim();
  if (!typed) return;
  if (!/^(\d+|\d{1,3}([,._ ]\d{3})+)$/.test(typed)) {
    const [first, final] = [frames[0].stride, frames[last].stride];
    return strideField.setCustomValidity(`Type a whole number from ${first} to ${final}.`);
  }
  clearStrideField();
  const wanted = Number(typed.replace(/\D/g, ""));
  const index = frames.findIndex((frame) => frame.stride >= wanted);
  goTo(index < 0 ? last : index);
}

function clearStrideField() {
  strideField.value = "";
  strideField.setCustomValidity("");
}

// After a good number, the keys are the player's again.
function enterStride() {
  goToTypedStride();
  if (strideField.reportValidity()) board.focus({ preventScroll: true });
}

// Letters are known by their place on the keyboard too, since it may be typing another script.
const controls = [
  { button: "play", keys: ["p", "KeyP", " "], act: togglePlay },
  { button: "zoom", keys: ["z", "KeyZ"], act: toggleZoom },
  { button: "back", keys: ["ArrowLeft", "PageUp"], act: () => goTo(current - 1) },
  { button: "forward", keys: ["ArrowRight", "PageDown"], act: () => goTo(current + 1) },
  { button: "stride-back", keys: ["ArrowUp"], act: () => stride(-1) },
  { button: "stride-forward", keys: ["ArrowDown"], act: () => stride(1) },
  { button: "first", keys: ["Home"], act: () => goTo(0) },
  { button: "last", keys: ["End"], act: () => goTo(last) },
  { button: "marked", keys: mark ? ["d", "KeyD"] : [], act: () => goTo(Number(opensAt)) },
];

// A presenter's remote sends PageUp and PageDown, so they move the replay wherever the focus is.
function belongsTo(focused, key) {
  if (focused === strideField) return !key.startsWith("Page");
  if (focused === speedMenu) return /^(Arrow.*|Home|End| )$/.test(key);
  return key === " " && focused.matches("button");
}

function press(event) {
  const { key, code, keyCode, altKey, ctrlKey, metaKey, shiftKey } = event;
  const isChord = altKey || ctrlKey || metaKey;
  const isSave = (ctrlKey || metaKey) && code === "KeyS";
  if (IS_FRAMED && (key === "Escape" || isSave || (key === "Enter" && (isChord || shiftKey)))) {
    event.preventDefault();
    const notebookKey = { key, code, keyCode, altKey, ctrlKey, metaKey, shiftKey };
    return parent.postMessage({ notebookKey, keepsFocus: isSave }, "*");
  }
  const controlOf = (name) => controls.find(({ keys }) => keys.includes(name));
  const control = controlOf(key) ?? controlOf(code);
  if (!control || isChord || belongsTo(event.target, key)) return;
  event.preventDefault();
  control.act();
}

for (const { button, act } of controls) byId(button).addEventListener("click", act);
// Changing the address takes longer than drawing a frame, so that waits for the end of a drag.
slider.addEventListener("input", () => pauseAt(slider.valueAsNumber));
slider.addEventListener("change", keepPlace);
strideField.addEventListener("focus", () => goTo(current));
strideField.addEventListener("input", () => strideField.setCustomValidity(""));
strideField.addEventListener("change", goToTypedStride);
strideField.addEventListener("keydown", ({ key }) => key === "Enter" && enterStride());
addEventListener("keydown", press);
addEventListener("hashchange", followAddress);

frames[opensAt].mark = mark;
byId("marked").hidden = !mark;
byId("counter").style.width = `${2 * String(last).length + 2.6}ch`;
slider.max = last;
makeGroups();
reserveRoom(frames);
followAddress();
