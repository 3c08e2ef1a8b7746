// Shows the frames that player.py recorded. It moves named sprites about, and knows no game.

const FRAME_MILLISECONDS = 900;
const GLIDE_MILLISECONDS = 280;

const byId = (id) => document.getElementById(id);
const picture = byId("board").firstElementChild;
const slider = byId("slider");

const frames = await unpack(byId("recording").textContent);
const last = frames.length - 1;
const groups = new Map();
let current = 0;
let timer = null;

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { strings, frames } = await new Response(stream).json();
  return frames.map(([sentence, note, isStop, changes]) => ({
    sentence: strings[sentence],
    note: strings[note],
    isStop,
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

function makeGroups() {
  for (const still of picture.querySelectorAll("[data-sprite]")) still.remove();
  for (const name of spritesAt(last).keys()) {
    const group = document.createElementNS(picture.namespaceURI, "g");
    group.dataset.sprite = name;
    groups.set(name, picture.appendChild(group));
  }
}

function show(wanted) {
  const index = Math.max(0, Math.min(wanted, last));
  const glide = Math.abs(index - current) === 1 ? Math.min(GLIDE_MILLISECONDS, delay()) : 0;
  picture.style.setProperty("--glide", `${glide}ms`);
  const sprites = spritesAt(index);
  for (const [name, group] of groups) {
    const { art, x, y } = sprites.get(name) ?? {};
    // A sprite that appears has nowhere to glide from.
    group.style.transition = group.hasChildNodes() ? "" : "none";
    group.innerHTML = art ?? "";
    if (art) group.style.transform = `translate(${x}px, ${y}px)`;
  }
  byId("sentence").textContent = frames[index].sentence;
  byId("note").textContent = frames[index].note;
  byId("counter").textContent = `${index} / ${last}`;
  slider.value = current = index;
}

function delay() {
  return FRAME_MILLISECONDS / byId("speed").value;
}

function play() {
  show(current === last ? 0 : current + 1);
  if (current === last) return pause();
  timer = setTimeout(play, delay());
  byId("play").textContent = "Pause";
  // A screen reader could not keep up.
  byId("caption").ariaLive = "off";
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
  byId("caption").ariaLive = "polite";
}

function goTo(index) {
  pause();
  show(index);
}

function stride(direction) {
  let index = current + direction;
  while (frames[index] && !frames[index].isStop) index += direction;
  goTo(index);
}

const controls = [
  { button: "play", key: " ", act: () => (timer === null ? play() : pause()) },
  { button: "back", key: "ArrowLeft", act: () => goTo(current - 1) },
  { button: "forward", key: "ArrowRight", act: () => goTo(current + 1) },
  { button: "stride-back", key: "ArrowUp", act: () => stride(-1) },
  { button: "stride-forward", key: "ArrowDown", act: () => stride(1) },
  { key: "Home", act: () => goTo(0) },
  { key: "End", act: () => goTo(last) },
];

for (const { button, act } of controls) {
  if (button) byId(button).addEventListener("click", act);
}
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
document.addEventListener("keydown", (event) => {
  const control = controls.find(({ key }) => key === event.key);
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey;
  if (!control || isForBrowser || event.target === byId("speed")) return;
  event.preventDefault();
  control.act();
});

slider.max = last;
makeGroups();
show(0);
