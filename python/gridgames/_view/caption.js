// The words under the board, in a box whose size does not change from frame to frame.

const caption = document.getElementById("caption");
const linesOf = ({ sentence, note, mark = "" }) => [sentence, note, mark];

function tell(frame) {
  linesOf(frame).forEach((words, at) => write(caption.firstElementChild.children[at], words));
}

// A cell, such as "(11, 10)", goes into a span, which stays on one line.
function write(paragraph, words) {
  const span = (textContent) => Object.assign(document.createElement("span"), { textContent });
  const parts = words.split(/(\(\d+, \d+\))/);
  paragraph.replaceChildren(...parts.map((part, at) => (at % 2 ? span(part) : part)));
  return paragraph;
}

// Unseen copies of all the captions share the box. So it has room for the longest at any width, and
// the buttons stay under the finger. All digits are equally wide, which leaves few copies.
function reserveRoom(frames) {
  const shapeOf = (frame) => linesOf(frame).join("\0").replace(/\d/g, "0");
  for (const shape of new Set(frames.map(shapeOf))) {
    const lines = shape.split("\0").map((words) => write(document.createElement("p"), words));
    const copy = Object.assign(document.createElement("div"), { className: "unseen" });
    caption.appendChild(copy).append(...lines);
  }
}
