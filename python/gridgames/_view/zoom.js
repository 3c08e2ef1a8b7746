// How large the board and the type are, and which part of the board is in view.

// In a smaller cell the numbers cannot be read, so the player starts zoomed in.
const LEAST_CELL_PIXELS = 32;
const LEAST_ZOOMED_SCALE = 1.2;

const board = document.getElementById("board");
const picture = board.firstElementChild;
const area = picture.viewBox.baseVal;
const rulers = [...picture.querySelectorAll("[data-axis]")];
const columns = picture.querySelector("[data-axis=cols]").querySelectorAll("text").length;

let scale = 1;
// With null, the size of the cells decides.
let chosenZoom = null;
let followed = [0, 0];
let lastWindow = { ratio: devicePixelRatio, pixels: innerWidth * devicePixelRatio, zoom: 1 };

function chooseZoom(isZoomed) {
  chosenZoom = isZoomed;
  fit();
}

function fit() {
  const whole = Math.min(board.offsetWidth / area.width, board.offsetHeight / area.height);
  const isZoomed = chosenZoom ?? (whole * area.width) / columns < LEAST_CELL_PIXELS;
  scale = isZoomed ? Math.max(LEAST_ZOOMED_SCALE, 1.6 * whole) : whole;
  picture.style.width = `${Math.floor(area.width * scale)}px`;
  picture.style.height = `${Math.floor(area.height * scale)}px`;
  board.classList.toggle("zoomed", isZoomed);
  document.getElementById("zoom").setAttribute("aria-pressed", isZoomed);
  follow(followed);
}

// Scrolls only if the point is near the edge of the view.
function follow([x, y]) {
  followed = [x, y];
  const left = (x - area.x) * scale - board.clientWidth / 2;
  const top = (y - area.y) * scale - board.clientHeight / 2;
  if (Math.abs(left - board.scrollLeft) > board.clientWidth / 6) board.scrollLeft = left;
  if (Math.abs(top - board.scrollTop) > board.clientHeight / 6) board.scrollTop = top;
  pinRulers();
}

// The numbers of the rows and columns stop at the edge of the view, as a table's headings do.
function pinRulers() {
  const [left, top] = [area.x + board.scrollLeft / scale, area.y + board.scrollTop / scale];
  for (const ruler of rulers) {
    const { x, y } = ruler.getBBox();
    const isOfRows = ruler.dataset.axis === "rows";
    const shift = Math.max(0, isOfRows ? left - x : top - y);
    ruler.style.transform = `translate${isOfRows ? "X" : "Y"}(${shift}px)`;
  }
}

// The type grows with the window, and the browser's zoom shrinks the window, so they would cancel.
// A zoom is a change in the size of a pixel while the window keeps its width on the screen.
function followBrowserZoom() {
  const [ratio, pixels] = [devicePixelRatio, innerWidth * devicePixelRatio];
  const isZoom = Math.abs(pixels / lastWindow.pixels - 1) < 0.01;
  const zoom = lastWindow.zoom * (isZoom ? ratio / lastWindow.ratio : 1);
  document.documentElement.style.setProperty("--browser-zoom", zoom);
  lastWindow = { ratio, pixels, zoom };
}

board.addEventListener("scroll", pinRulers);
addEventListener("resize", followBrowserZoom);
new ResizeObserver(fit).observe(board, { box: "border-box" });
