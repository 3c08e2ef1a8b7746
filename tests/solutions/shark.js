// 청소년 상어
let input = "/dev/stdin";
// START
const numbers = require("fs").readFileSync(input).toString().trim().split(/\s+/).map(Number);
const DOWN = [-1, -1, 0, 1, 1, 1, 0, -1], RIGHT = [0, -1, -1, -1, 0, 1, 1, 1];

function ahead(at, way) {
  const r = (at >> 2) + DOWN[way], c = (at & 3) + RIGHT[way];
  return r < 0 || c < 0 || r > 3 || c > 3 ? -1 : 4 * r + c;
}

function hunt(before, shark) {
  const sea = [...before], [eaten, heading] = sea[shark];
  sea[shark] = [0, 0];
  for (let fish = 1; fish <= 16; fish++) {
    const at = sea.findIndex(([number]) => number === fish);
    if (at < 0) continue;
    let way = sea[at][1];
    while ([-1, shark].includes(ahead(at, way))) way = (way + 1) % 8;
    [sea[at], sea[ahead(at, way)]] = [sea[ahead(at, way)], [fish, way]];
  }
  let best = 0;
  for (let at = ahead(shark, heading); at >= 0; at = ahead(at, heading))
    if (sea[at][0]) best = Math.max(best, hunt(sea, at));
  return eaten + best;
}

console.log(hunt(Array.from({ length: 16 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1] - 1]), 0));
