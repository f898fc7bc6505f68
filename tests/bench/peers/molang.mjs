// Usage: node molang.mjs FRAMES EXPRESSION...
// Prints the milliseconds of the quickest run over all frames, and the sum of the values' sizes.
import Molang from "molangjs/dist/molang.esm.js";

const frames = Number(process.argv[2]);
const expressions = process.argv.slice(3);
const molang = new Molang();

/** @returns {number} */
function evaluateAll() {
  const queries = { "query.anim_time": 0, "query.life_time": 0, "query.ground_speed": 0.5 };
  let sum = 0;
  for (let frame = 0; frame < frames; ++frame) {
    queries["query.anim_time"] = queries["query.life_time"] = (frame % 256) / 64;
    for (const expression of expressions) {
      sum += Math.abs(molang.parse(expression, queries));
    }
  }
  return sum;
}

let best = Infinity;
let sum = 0;
for (let run = 0; run < 9; ++run) {
  const start = performance.now();
  sum = evaluateAll();
  best = Math.min(best, performance.now() - start);
}
console.log(best, sum);
